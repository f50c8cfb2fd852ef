"""Play safe for me, through the services."""

import pytest

from games.engine.dominoes import Domino
from games.engine.habit import safe_play
from games.engine.plans import Plan
from games.models import Game, Move, Seat, Source
from games.selectors.tables import player_table, watcher_table
from games.selectors.versions import shown_version
from games.services import absence, host_options, lobby, plans, succession
from games.services.habits import choose_habit, choose_habit_everywhere
from tests.helpers import awaited_users, make_user, move, play_on, rigged_round, start_game

pytestmark = pytest.mark.django_db

tile = Domino.parse
# Player 2 is to follow, and then Player 3, who can stay under 6-5.
OPENING = rigged_round("6-0", "6-5 6-1", "6-6 6-4 6-2", "6-3 5-0", plays="6-0")


def me(game, user):
    return player_table(game.pk, user.pk).me


def seat_version(game, user):
    return shown_version(player_table(game.pk, user.pk))


def played_for(game, user):
    return player_table(game.pk, user.pk).story.played_for


def test_it_is_off_until_chosen():
    game, users = start_game(OPENING)
    move(game, users[1], "6-5")
    assert awaited_users(game) == [users[2]]
    assert me(game, users[2]).plays_safe is None


def test_it_plays_and_only_its_player_can_tell():
    game, users = start_game(OPENING)
    host_options.share_watch_link(game.pk, users[0])
    own, others = (seat_version(game, user) for user in users[2:])
    assert choose_habit(game.pk, users[2], True).played is None
    assert seat_version(game, users[2]) != own
    assert seat_version(game, users[3]) == others
    game.refresh_from_db()
    version = game.version
    move(game, users[1], "6-5")
    game.refresh_from_db()
    assert played_for(game, users[2])[tile("6-4")] == Source.HABIT
    assert tile("6-4") not in played_for(game, users[1])
    assert not watcher_table(game.watch_token).story.played_for
    assert game.version - version == Move.objects.count() - 1


def test_turning_it_on_answers_the_open_turn_once():
    game, users = start_game(OPENING)
    move(game, users[1], "6-5")
    assert choose_habit(game.pk, users[2], True).played == tile("6-4")
    assert choose_habit(game.pk, users[2], True).played is None


def test_an_open_turn_that_it_would_ask_about_or_a_paused_one_stays_open():
    game, users = start_game(OPENING)
    assert choose_habit(game.pk, users[1], True).played is None
    move(game, users[1], "6-5")
    absence.pause(game.pk, users[0])
    assert choose_habit(game.pk, users[2], True).played is None
    absence.resume(game.pk, users[0])
    assert awaited_users(game) == [users[2]]


def test_a_plan_comes_first():
    game, users = start_game(OPENING)
    choose_habit(game.pk, users[2], True)
    plans.change_plan(game.pk, users[2], 1, lambda plan: Plan(follows=(tile("6-2"),)))
    move(game, users[1], "6-5")
    assert played_for(game, users[2])[tile("6-2")] == Source.PLAN


def test_it_lasts_across_rounds_and_leaves_no_safe_play_to_its_player():
    game, users = start_game()
    choose_habit(game.pk, users[0], True)

    def is_third_round(game):
        mine = me(game, users[0])
        assert not (mine.view.is_awaited and isinstance(safe_play(mine.view, mine.plan), Domino))
        return game.round_number == 3

    play_on(game, is_third_round)
    safe = Move.objects.filter(source=Source.HABIT).values_list("round__number", "hand__position")
    assert set(safe) <= {(1, 0), (2, 0)}
    assert me(game, users[0]).plays_safe


def test_all_games_means_present_and_future_and_one_game_can_differ():
    first, users = start_game()
    second, _ = start_game(users=users)
    choose_habit(second.pk, users[0], False)
    choose_habit(first.pk, users[0], True, in_all_games=True)
    later, _ = start_game(users=users)
    choose_habit(first.pk, users[0], False)
    assert [me(game, users[0]).plays_safe for game in (first, second, later)] == [False, True, True]
    choose_habit_everywhere(users[0], False)
    assert [me(game, users[0]).plays_safe for game in (first, second, later)] == [False] * 3


def test_whoever_takes_over_a_seat_does_not_inherit_it():
    game, users = start_game()
    choose_habit(game.pk, users[1], True)
    succession.leave_seat(game.pk, users[1])
    friend = make_user()
    lobby.join(Seat.objects.get(game=game, position=1).offer_token, friend)
    play_on(game, lambda game: game.seats.filter(user=friend).exists())
    assert game.status == Game.Status.PLAYING
    assert me(game, friend).plays_safe is None
    assert not Move.objects.filter(source=Source.HABIT).exists()


def test_two_leads_are_stored_and_a_released_plan_still_opens():
    plan = Plan(lead=tile("9-1"), next_lead=tile("8-0"))
    seat = Seat()
    seat.plan = plan
    assert seat.plan == plan
    assert Seat(stored_plan={"lead": "9-1"}).plan == Plan(lead=tile("9-1"))
