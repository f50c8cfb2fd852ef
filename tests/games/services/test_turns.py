from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.engine.dominoes import read_dominoes
from games.engine.rounds import Decision
from games.engine.scoring import Ending, winners
from games.engine.sizes import TABLE_SIZES
from games.models import Game, Move, Notice, Source
from games.records import read_record, write_record
from games.selectors.rounds import finished_record
from games.selectors.summaries import score_sheet
from games.selectors.tables import player_table
from games.services.errors import LateMoveError, RefusedError
from games.services.turns import make_move
from tests.helpers import (
    awaited_users,
    make_user,
    move,
    play_on,
    random_round,
    refused,
    rigged_round,
    start_game,
    state_of,
)

pytestmark = pytest.mark.django_db
FIRST_PASS, FIRST_TRICK = Decision(1, 0), Decision(1, 1)


def choice_for_seat_1(**user_fields):
    return start_game(rigged_round("6-0", "6-5 6-1", "6-4 6-2", "6-6 6-3"), **user_fields)


def turn_notices():
    turns = Notice.objects.filter(kind=Notice.Kind.TURN).order_by("pk")
    return list(turns.values_list("seat__position", "round_number", "trick_number"))


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_a_game_ends_with_a_record_that_replays(players, quick_computers):
    game, users = start_game(players=players, bots=1, ending=Ending(points=30))
    play_on(game)
    record, seats = read_record(write_record(finished_record(game))), list(game.seats.all())
    assert (game.status, game.end_reason, game.due_at) == ("finished", "points", None)
    assert record.is_over
    assert record.totals == tuple(seat.score for seat in seats) == score_sheet(game.pk)[-1].totals
    assert tuple(seat.position for seat in seats if seat.won) == winners(record.totals)
    assert Notice.objects.filter(kind=Notice.Kind.RESULT).count() == len(users)
    assert len(set(turn_notices())) == len(turn_notices())


def test_a_pass_can_change_until_the_last_player_has_passed():
    game, users = start_game(players=3)
    first, second = state_of(game).hands[0][:4], state_of(game).hands[0][4:8]
    make_move(game.pk, users[0], FIRST_PASS, first)
    version = Game.objects.get().version
    make_move(game.pk, users[0], FIRST_PASS, second)
    assert Game.objects.get().version == version
    for user in users[1:]:
        move(game, user)
    assert state_of(game).received(1) == second
    assert not make_move(game.pk, users[0], FIRST_PASS, second[::-1])
    with refused("late_pass", LateMoveError):
        make_move(game.pk, users[0], FIRST_PASS, first)


def test_repeating_a_play_is_harmless_and_changing_it_is_refused():
    game, users = choice_for_seat_1()
    assert make_move(game.pk, users[1], FIRST_TRICK, read_dominoes("6-5"))
    assert not make_move(game.pk, users[1], FIRST_TRICK, read_dominoes("6-5"))
    with refused("late_play", LateMoveError, domino="6-5"):
        make_move(game.pk, users[1], FIRST_TRICK, read_dominoes("6-1"))
    assert state_of(game).play_count == 2


@pytest.mark.parametrize(
    ("seat", "decision", "dominoes", "reason"),
    [
        (2, FIRST_TRICK, "6-4", "It isn't your turn"),
        (1, FIRST_TRICK, "6-4", "6-4 isn't in your hand"),
        (1, FIRST_TRICK, "7-7", "You must follow suit: 6s were led"),
        (1, FIRST_TRICK, "6-5 6-1", "Choose exactly 1 domino"),
        (1, FIRST_TRICK, "", "Choose exactly 1 domino"),
        (1, Decision(1, 2), "6-5", "isn't the move that the game is waiting for"),
        (1, Decision(9, 1), "6-5", "isn't the move that the game is waiting for"),
    ],
)
def test_a_refused_move_changes_nothing(seat, decision, dominoes, reason):
    game, users = choice_for_seat_1()
    before = player_table(game.pk, users[seat].pk)
    with pytest.raises(RefusedError, match=reason):
        make_move(game.pk, users[seat], decision, read_dominoes(dominoes))
    assert player_table(game.pk, users[seat].pk) == before


def test_a_stranger_cannot_move():
    game, _ = choice_for_seat_1()
    with pytest.raises(Game.DoesNotExist):
        make_move(game.pk, make_user(), FIRST_TRICK, read_dominoes("6-5"))


def test_playing_last_and_winning_is_a_new_decision():
    game, users = choice_for_seat_1()
    for user, domino in zip(users[1:], ("6-5", "6-4", "6-6"), strict=True):
        move(game, user, domino)
    assert turn_notices() == [(1, 1, 1), (2, 1, 1), (3, 1, 1), (3, 1, 2)]


@pytest.mark.parametrize(("auto_play", "awaited"), [(True, 3), (False, 1)])
def test_forced_and_alike_plays_follow_the_switch(auto_play, awaited):
    position = rigged_round("6-0", "6-5", "6-3 6-2", "6-6 6-4 6-1")
    game, users = start_game(position, auto_play=auto_play)
    assert awaited_users(game) == [users[awaited]]
    assert turn_notices() == [(awaited, 1, 1)]
    assert set(Move.objects.values_list("source", flat=True)) == {Source.AUTOMATIC}


def test_only_the_player_is_told_what_was_played_for_them():
    game, users = start_game(rigged_round("6-0", "6-5", "6-3 6-1", "6-6 6-4 6-2"))
    played_for = [player_table(game.pk, user.pk).story.played_for for user in users]
    assert played_for[1:] == [{(6, 5): Source.AUTOMATIC}, {}, {}]


def test_others_cannot_tell_an_automatic_play_from_a_manual_one(time_machine):
    time_machine.move_to("2030-01-01", tick=False)
    position = rigged_round("6-0", "6-5", "6-3 6-1", "6-6 6-4 6-2")
    automatic, users = start_game(position)
    manual, others = start_game(position, auto_play=False)
    move(manual, others[1], "6-5")
    one, other = player_table(automatic.pk, users[3].pk), player_table(manual.pk, others[3].pk)
    assert (one.round, one.story, one.game.version) == (
        other.round,
        other.story,
        other.game.version,
    )


def test_a_round_plays_itself_out_once_every_point_is_taken():
    seed = next(s for s in range(999) if sum(random_round(seed=s, plays=40).taken) == 25)
    game, _ = start_game(random_round(seed=seed, plays=40), auto_play=False)
    assert state_of(game).decision == Decision(2, 0)
    assert score_sheet(game.pk)[0].scores == random_round(seed=seed).scores


def test_the_last_trick_plays_itself():
    game, _ = start_game(random_round(plays=48), auto_play=False, ending=Ending(rounds=1))
    assert (game.status, game.end_reason) == ("finished", "rounds")


def race(attempts):
    start = Barrier(len(attempts))

    def attempt(arguments):
        try:
            start.wait()
            return make_move(*arguments)
        except LateMoveError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(len(attempts)) as pool:
        return list(pool.map(attempt, attempts))


@pytest.mark.django_db(transaction=True)
def test_of_twenty_racing_plays_one_is_made():
    game, users = choice_for_seat_1()
    plays = [read_dominoes("6-5"), read_dominoes("6-1")] * 10
    assert sum(race([(game.pk, users[1], FIRST_TRICK, play) for play in plays])) == 1
    assert state_of(game).play_count == 2
    assert turn_notices() == [(1, 1, 1), (2, 1, 1)]


@pytest.mark.django_db(transaction=True)
def test_racing_passes_are_all_kept():
    game, users = start_game(players=5)
    passes = tuple(hand[:2] for hand in state_of(game).hands)
    attempts = [(game.pk, user, FIRST_PASS, each) for user, each in zip(users, passes, strict=True)]
    assert sum(race(attempts * 4)) == 5
    assert state_of(game).passes == passes
