from datetime import UTC, datetime, time, timedelta

import pytest

from accounts.models import User
from games.bots.careful import careful_move
from games.engine.dominoes import read_dominoes
from games.engine.rounds import Decision
from games.engine.scoring import Ending
from games.models import Game, Heartbeat, Move, Notice, Seat, Source
from games.selectors.rounds import finished_record
from games.selectors.tables import player_table
from games.services import absence, computers, turns
from games.services.errors import LateMoveError
from games.services.uptime import note_web_server
from games.services.wake import waker
from games.sweep import sweep
from tests.helpers import (
    awaited_users,
    dealt_round,
    deliver_notices,
    move,
    play_on,
    random_round,
    refused,
    rigged_round,
    start_game,
)

NIGHTS = {"quiet_start": time(22), "quiet_end": time(8)}


def waiting_on_seat_1(**user_fields):
    game, users = start_game(rigged_round("6-0", "6-5 6-1", "6-4 6-2", "6-6 6-3"), **user_fields)
    return game, users, game.seats.get(position=1)


def kinds(user):
    return list(Notice.objects.filter(user=user).order_by("pk").values_list("kind", flat=True))


def deadline(seat):
    return Seat.objects.get(pk=seat.pk).deadline


def test_a_warning_comes_first_and_then_a_stand_in_makes_one_move(clock):
    game, users, seat = waiting_on_seat_1()
    assert seat.deadline == clock.start + timedelta(days=2)
    clock.run(hours=24)
    clock.run(hours=12)
    clock.run(hours=11, minutes=59)
    assert kinds(users[1]) == ["turn", "reminder", "warning"]
    assert awaited_users(game) == [users[1]]
    clock.run(minutes=1)
    assert awaited_users(game) == [users[2]]
    seen_by_another = player_table(game.pk, users[3].pk)
    assert list(seen_by_another.story.played_for.values()) == [Source.STAND_IN]
    assert not seen_by_another.game.players[1].has_stand_in


def test_a_late_warning_still_leaves_time(clock):
    game, users, seat = waiting_on_seat_1()
    clock.run(days=3)
    assert kinds(users[1]) == ["turn", "warning"]
    assert awaited_users(game) == [users[1]]
    assert deadline(seat) == clock.start + timedelta(days=3, hours=6)


def test_a_digest_reader_gets_one_digest_and_the_warning(clock):
    _, users, _ = waiting_on_seat_1(turn_mail=User.TurnMail.DIGEST, time_zone="Asia/Tokyo")
    start_game(users=users)
    assert Notice.objects.get(user=users[1]).due_at == datetime(2030, 1, 7, 23, tzinfo=UTC)
    clock.run(hours=36)
    assert kinds(users[1]) == ["digest", "warning", "warning"]


def test_the_clock_stops_in_quiet_hours(clock):
    _, _, seat = waiting_on_seat_1(**NIGHTS)
    assert seat.deadline == datetime(2030, 1, 10, 18, tzinfo=UTC)


def test_the_clock_is_right_across_a_clock_change(clock):
    clock.set(datetime(2030, 3, 9, 17, tzinfo=UTC))
    _, _, seat = waiting_on_seat_1(time_zone="America/New_York", **NIGHTS)
    assert seat.deadline == datetime(2030, 3, 12, 22, tzinfo=UTC)


def test_quiet_hours_set_during_a_turn_count(clock):
    _, _, seat = waiting_on_seat_1()
    User.objects.update(**NIGHTS)
    clock.run(hours=24)
    assert deadline(seat) == datetime(2030, 1, 10, 18, tzinfo=UTC)


def test_an_outage_counts_against_nobody(clock):
    game, users, seat = waiting_on_seat_1()
    clock.run(hours=36)
    clock.run_after_outage(days=5)
    assert deadline(seat) == clock.start + timedelta(days=7)
    clock.run(hours=11)
    assert awaited_users(game) == [users[1]]
    clock.run(hours=1)
    assert awaited_users(game) == [users[2]]


def test_a_short_outage_shows_in_the_deadline_at_once(clock):
    _, _, seat = waiting_on_seat_1()
    clock.run_after_outage(hours=1)
    assert deadline(seat) == clock.start + timedelta(hours=49)


def test_a_restart_of_three_minutes_is_given_back(clock):
    _, _, seat = waiting_on_seat_1()
    clock.run_after_outage(minutes=3)
    assert deadline(seat) == clock.start + timedelta(hours=48, minutes=3)


@pytest.fixture
def web_server_stops(clock, settings, monkeypatch):
    """Under Celery, where the sweep goes on without it."""
    settings.REDIS_URL = "redis://127.0.0.1/0"
    monkeypatch.setattr(waker, "send", lambda task, row: None)
    note_web_server()


def test_time_without_a_web_server_counts_against_nobody(clock, web_server_stops):
    game, users, seat = waiting_on_seat_1()
    clock.miss_a_turn()
    clock.run(hours=24)
    assert awaited_users(game) == [users[1]]

    note_web_server()
    sweep()
    assert deadline(seat) == clock.start + timedelta(hours=72 + 48)


def test_time_runs_out_while_the_web_server_is_up(clock, web_server_stops):
    game, users, _ = waiting_on_seat_1()
    clock.run(hours=36)
    Heartbeat.objects.update(served_at=clock.start + timedelta(hours=48, seconds=-60))
    clock.run(hours=12)
    assert awaited_users(game) == [users[2]]


def test_a_web_server_that_never_returns_holds_the_table_for_a_week(clock, web_server_stops):
    game, users, _ = waiting_on_seat_1()
    clock.run(hours=36)
    clock.run(days=5)
    assert awaited_users(game) == [users[1]]
    clock.run(hours=12)
    assert awaited_users(game) == [users[2]]


@pytest.mark.parametrize(("before", "after"), [(0, 0), (1, 0), (0, 2), (1, 2)])
def test_time_with_both_parts_down_is_given_back_once(clock, web_server_stops, before, after):
    _, _, seat = waiting_on_seat_1()
    clock.run(hours=before)
    clock.run_after_outage(hours=5)
    clock.run(hours=after)
    note_web_server()
    sweep()
    assert deadline(seat) == clock.start + timedelta(hours=48 + before + 5 + after)


def test_a_move_that_beats_the_thinking_stand_in_stands(clock, monkeypatch):
    game, users, seat = waiting_on_seat_1()

    def think_while_the_player_moves(view, level, seed):
        move(game, users[1], "6-5")
        return read_dominoes("6-1")

    monkeypatch.setattr(computers, "choose_move", think_while_the_player_moves)
    clock.miss_a_turn()
    seat.refresh_from_db()
    assert Move.objects.values_list("domino", "source").get(position=1) == ("6-5", Source.PAGE)
    assert (seat.missed_turns, awaited_users(game)) == (0, [users[2]])


def test_a_move_after_the_stand_in_is_told_so(clock):
    game, users, _ = waiting_on_seat_1()
    clock.miss_a_turn()
    with refused("late_play", LateMoveError, domino="6-1"):
        turns.make_move(game.pk, users[1], Decision(1, 1), read_dominoes("6-5"))


def test_a_stand_in_never_overwrites_a_pass(clock, monkeypatch):
    game, users = start_game(bots=2)
    own = dealt_round().hands[0][-3:]

    def think_while_the_player_passes(view, level, seed):
        if view.seat == 0:
            turns.make_move(game.pk, users[0], view.decision, own)
        return careful_move(view)

    clock.run(hours=36)
    monkeypatch.setattr(computers, "choose_move", think_while_the_player_passes)
    clock.run(hours=12)
    assert player_table(game.pk, users[0].pk).me.view.passed == own


def test_after_three_misses_the_stand_in_keeps_the_seat_until_it_is_taken_back(clock):
    game, users = start_game(bots=2)
    for _ in range(3):
        play_on(game, until=lambda game: awaited_users(game) == [users[0]])
        clock.miss_a_turn()
    game.refresh_from_db()
    assert game.seats.first().kept_by_stand_in
    assert (game.host, kinds(users[0])[-1]) == (users[1], "stand-in")
    play_on(game, until=lambda game: game.round_number == 2)
    assert awaited_users(game) == [users[1]]
    absence.come_back(game.pk, users[0])
    play_on(game, until=lambda game: users[0] in awaited_users(game))
    assert game.round_number == 2


def test_reminders_spread_out_and_stop(clock):
    game, users = start_game(players=3)
    Game.objects.update(turn_limit=None)
    absence.pause(game.pk, users[0])
    absence.resume(game.pk, users[0])
    for _ in range(30):
        clock.run(days=1)
    sent = Notice.objects.filter(user=users[0], kind="reminder").order_by("pk")
    assert [(notice.created_at - clock.start).days for notice in sent] == [1, 3, 7]
    assert Game.objects.get().due_at is None


def test_a_player_is_nudged_once_a_day(clock):
    game, users, seat = waiting_on_seat_1()
    turns.nudge(game.pk, users[0], seat.pk)
    with refused("already_nudged"):
        turns.nudge(game.pk, users[2], seat.pk)
    with refused("not_awaited"):
        turns.nudge(game.pk, users[0], game.seats.get(position=2).pk)
    clock.set(clock.start + timedelta(days=1))
    turns.nudge(game.pk, users[2], seat.pk)
    assert kinds(users[1]).count("nudge") == 2


def timed_game(clock, *rounds, finish_round=False):
    ending = Ending(time=clock.start + timedelta(hours=1), finish_round=finish_round)
    return start_game(*rounds, ending=ending)


@pytest.mark.parametrize("paused", [False, True])
def test_a_time_limit_ends_the_game_unattended_and_drops_the_open_round(clock, paused):
    game, users = timed_game(clock, random_round(), random_round(number=2, plays=20))
    if paused:
        absence.pause(game.pk, users[0])
    clock.run(hours=1)
    game.refresh_from_db()
    assert (game.status, game.end_reason, awaited_users(game)) == ("finished", "time", [])
    assert tuple(seat.score for seat in game.seats.all()) == random_round().scores
    assert finished_record(game).rounds == (random_round(),)


def test_a_move_after_the_time_limit_is_refused_before_any_sweep(clock):
    game, users = timed_game(clock, random_round(), dealt_round(number=2))
    clock.set(clock.start + timedelta(hours=1))
    with refused("game_over"):
        move(game, users[0])


@pytest.mark.parametrize("rounds", [1, 2])
def test_the_first_round_is_always_finished_and_a_later_one_by_choice(clock, rounds):
    played = [random_round(), dealt_round(number=2)] if rounds == 2 else [dealt_round()]
    game, _ = timed_game(clock, *played, finish_round=rounds == 2)
    clock.run(hours=2)
    play_on(game)
    assert (game.end_reason, len(finished_record(game).rounds)) == ("time", rounds)


def test_a_damaged_game_does_not_stop_the_clocks_of_others(clock):
    damaged, _, _ = waiting_on_seat_1()
    _, users, _ = waiting_on_seat_1()
    damaged.rounds.all().delete()
    clock.set(clock.start + timedelta(hours=24))
    sweep()
    assert kinds(users[1]) == ["turn", "reminder"]


def test_old_notices_are_pruned_unless_they_still_wait(clock):
    start_game(players=3)
    Game.objects.update(due_at=None)
    Seat.objects.update(deadline=None)
    Notice.objects.exclude(seat__position=0).update(status=Notice.Status.SENT)
    clock.run_after_outage(days=31)
    assert Notice.objects.get().status == Notice.Status.PENDING


def test_a_lone_player_who_comes_back_is_asked_only_what_is_open(clock):
    game, (user,) = start_game(bots=3, auto_play=False)
    for _ in range(3):
        clock.run(seconds=1)
        clock.miss_a_turn()
    assert Game.objects.get().paused_for_absence
    Notice.objects.all().delete()
    absence.come_back(game.pk, user)
    clock.run(seconds=1)
    assert [notice.decision for notice in Notice.objects.all()] == [game.seats.first().decision]


def refuse_the_warning(clock):
    clock.run(hours=36)
    Notice.objects.update(last_error="The mail could not be handed over")


def test_time_does_not_run_out_until_the_warning_could_be_mailed(clock):
    game, users, _ = waiting_on_seat_1()
    refuse_the_warning(clock)
    clock.run(days=3)
    clock.run(hours=5)
    deliver_notices()
    clock.run(hours=5)
    assert awaited_users(game) == [users[1]]
    clock.run(hours=1)
    assert awaited_users(game) == [users[2]]


def test_a_mailbox_that_never_works_holds_the_table_for_a_week_at_most(clock):
    game, users, _ = waiting_on_seat_1()
    refuse_the_warning(clock)
    clock.run(days=7)
    assert awaited_users(game) == [users[1]]
    clock.run(hours=6)
    assert awaited_users(game) == [users[2]]


def test_a_nudge_does_not_replace_an_unsent_warning(clock):
    game, users, seat = waiting_on_seat_1()
    clock.run(hours=36)
    turns.nudge(game.pk, users[0], seat.pk)
    deliver_notices()
    assert Notice.objects.get(kind="warning").status == Notice.Status.SENT
