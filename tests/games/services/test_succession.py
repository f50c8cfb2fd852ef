from datetime import timedelta

import pytest

from games.engine.scoring import Ending
from games.models import Game, Invitation, Notice
from games.selectors.results import results
from games.selectors.tables import player_table
from games.services import (
    absence,
    account_deletion,
    clocks,
    invitations,
    lobby,
    seat_holders,
    succession,
)
from games.services.locking import locked_table
from games.voice.chat import chat_lines
from tests.helpers import (
    announced,
    awaited_users,
    make_user,
    play_on,
    random_round,
    refused,
    start_game,
)
from tests.mailboxes import new_mail


def told(code):
    news = Notice.objects.filter(kind=Notice.Kind.NEWS, details__fact__code=code)
    return {notice.user for notice in news}


def to_next_deal(game):
    game.refresh_from_db()
    dealt = game.round_number
    play_on(game, until=lambda game: game.round_number > dealt)


def vacated(**options):
    game, users = start_game(random_round(3, plays=6), **options)
    succession.leave_seat(game.pk, users[0])
    return game, users, game.seats.first()


def kept_for_a_week(clock):
    game, users = start_game(random_round(3, plays=6))
    Game.objects.update(turn_limit=None)
    game.seats.update(deadline=None, warn_at=None)
    with locked_table(game.pk) as table:
        seat_holders.keep_seat(table, table.seats[0])
        clocks.ask_again(table, table.seats[0])
    seat = game.seats.first()
    with refused("too_soon_to_offer"):
        succession.offer_kept_seat(game.pk, users[1], seat.pk)
    clock.set(clock.start + timedelta(weeks=1))
    succession.offer_kept_seat(game.pk, users[1], seat.pk)
    lobby.join(game.seats.first().offer_token, friend := make_user())
    return game, users, friend


@pytest.mark.parametrize("is_invited", [False, True])
def test_a_newcomer_sees_no_hand_until_the_next_deal_and_everyone_is_told(clock, is_invited):
    game, users, seat = vacated()
    newcomer, token = make_user(), seat.offer_token
    if is_invited:
        invitations.invite(game.pk, users[1], newcomer.email, seat_id=seat.pk)
        token = Invitation.objects.get().token
    lobby.join(token, newcomer)
    lobby.join(token, newcomer)
    with pytest.raises(Game.DoesNotExist):
        player_table(game.pk, newcomer.pk)
    with refused("invitation_used"):
        lobby.join(seat.offer_token, make_user())
    assert told("will_take_over") == set(users[1:])
    new_mail()
    to_next_deal(game)
    assert player_table(game.pk, newcomer.pk).is_my_move
    assert told("took_over") == set(users[1:])
    assert "Pass 4 of" in new_mail(newcomer)[0].body


def test_the_record_of_a_takeover_outlives_the_account(clock):
    game, _, seat = vacated()
    lobby.join(seat.offer_token, newcomer := make_user("Sly"))
    to_next_deal(game)
    succession.leave_seat(game.pk, newcomer)
    account_deletion.delete_account(newcomer)
    assert announced(game)[-3:] == ["will_take_over", "took_over", "left"]
    assert not any("Sly" in line.text for line in chat_lines(game.pk))


def test_nobody_is_promised_a_deal_that_cannot_come(clock):
    _, _, seat = vacated(ending=Ending(rounds=1))
    with refused("no_deal_left"):
        lobby.join(seat.offer_token, make_user())


def test_a_successor_hears_if_the_game_ends_first(clock):
    game, _, seat = vacated(ending=Ending(points=1))
    lobby.join(seat.offer_token, newcomer := make_user())
    play_on(game)
    assert told("ended_before_your_deal") == {newcomer}
    assert len(new_mail(newcomer)) == 1


@pytest.mark.parametrize("is_paused", [False, True])
def test_computers_play_out_the_round_for_a_successor(clock, is_paused):
    game, (user,) = start_game(random_round(3, plays=10), bots=2)
    if is_paused:
        absence.pause(game.pk, user)
    succession.leave_seat(game.pk, user)
    lobby.join(game.seats.first().offer_token, newcomer := make_user())
    clock.run(seconds=1)
    assert (awaited_users(game), Game.objects.get().host) == ([newcomer], newcomer)


def test_a_successor_who_stands_down_frees_the_seat(clock):
    game, _, seat = vacated()
    lobby.join(seat.offer_token, first := make_user())
    account_deletion.delete_account(first)
    lobby.join(seat.offer_token, second := make_user())
    assert game.seats.first().successor == second


def test_a_seat_kept_for_a_week_can_go_to_a_friend(clock):
    game, users, friend = kept_for_a_week(clock)
    assert told("offered_your_seat") == {users[0]}
    to_next_deal(game)
    seat = game.seats.first()
    assert (seat.user, seat.has_stand_in, seat.offer_token) == (friend, False, None)
    assert told("took_your_seat") == {users[0]}


def test_its_player_can_come_back_until_the_deal(clock):
    game, users, friend = kept_for_a_week(clock)
    absence.come_back(game.pk, users[0])
    to_next_deal(game)
    assert (game.seats.first().user, told("owner_came_back")) == (users[0], {friend})


def test_a_successor_is_credited_only_with_their_own_rounds(clock):
    game, users, seat = vacated(ending=Ending(rounds=2))
    lobby.join(seat.offer_token, newcomer := make_user())
    play_on(game)
    assert (results(newcomer.pk).rounds, results(users[1].pk).rounds) == (1, 2)
