"""Nobody can hold a table for longer than is stated."""

from datetime import date, time, timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.models import Game, Heartbeat, Notice, Outage, Seat
from games.selectors.reach import Reach
from games.services import absence, chat, turns
from games.sweep import sweep
from tests.helpers import announced, awaited_users, move, refused, start_game
from tests.mailboxes import game_at_a_play, new_mail, only_mail

WAIT = Seat.Away.WAIT


def after(**duration):
    return timezone.now() + timedelta(**duration)


def seat_of(user):
    return Seat.objects.get(user=user)


def without_turn_limit(game, host):
    Game.objects.update(turn_limit=None)
    absence.pause(game.pk, host)
    Seat.objects.update(time_left=None)
    absence.resume(game.pk, host)


@pytest.mark.parametrize("choice", list(Seat.Away))
def test_going_away_and_coming_back_keeps_the_time_that_was_left(clock, choice):
    game, users = game_at_a_play()
    clock.run(hours=30)
    absence.go_away(game.pk, users[1], choice, after(days=5))
    clock.set(after(days=1))
    absence.come_back(game.pk, users[1])
    assert seat_of(users[1]).deadline == after(hours=18)


def test_a_player_who_has_been_warned_gains_nothing_by_going_away(clock):
    game, users = game_at_a_play()
    clock.run(hours=36)
    for _ in range(11):
        clock.run(hours=1)
        absence.go_away(game.pk, users[1], WAIT, after(days=1))
        absence.come_back(game.pk, users[1])
    clock.run(hours=1)
    assert awaited_users(game) == [users[2]]


def test_the_table_waits_three_weeks_in_any_three_months(clock):
    game, users = start_game(players=3)
    absence.go_away(game.pk, users[0], WAIT, after(days=15))
    clock.set(after(days=14))
    with refused("waited_enough", latest={"day": str(date(2030, 1, 28))}):
        absence.go_away(game.pk, users[0], WAIT, after(days=8))
    absence.go_away(game.pk, users[0], WAIT, after(days=7))
    clock.set(after(days=7))
    with refused("no_waiting_left"):
        absence.go_away(game.pk, users[0], WAIT, after(days=1))
    clock.set(clock.start + timedelta(days=90))
    absence.go_away(game.pk, users[0], WAIT, after(days=21))


def test_coming_back_early_saves_the_rest_of_the_wait(clock):
    game, users = start_game(players=3)
    absence.go_away(game.pk, users[0], WAIT, after(days=21))
    clock.set(after(days=1))
    absence.come_back(game.pk, users[0])
    absence.go_away(game.pk, users[0], WAIT, after(days=20))
    assert seat_of(users[0]).deadline == after(days=22)


@pytest.mark.parametrize("choice", list(Seat.Away))
def test_a_move_ends_an_absence_so_that_the_next_mail_comes(clock, choice):
    game, users = game_at_a_play()
    absence.go_away(game.pk, users[1], choice, after(days=9))
    move(game, users[1], "6-6")
    for user in users[2:]:
        move(game, user)
    assert (seat_of(users[1]).away, announced(game)[-1]) == ("", "came_back")
    assert len(new_mail(users[1])) == 1


def test_a_pause_gives_a_new_clock_to_all_but_the_host(clock):
    game, users = start_game(players=3)
    clock.run(hours=30)
    absence.pause(game.pk, users[0])
    absence.resume(game.pk, users[0])
    assert [seat_of(user).deadline for user in users[:2]] == [after(hours=18), after(hours=48)]


def test_a_host_cannot_undo_another_players_resume(clock):
    game, users = start_game(players=3)
    absence.pause(game.pk, users[0])
    clock.run(weeks=1)
    absence.resume(game.pk, users[1])
    with refused("too_soon_to_pause"):
        absence.pause(game.pk, users[0])


def test_the_awaited_player_is_told_of_a_pause_unless_it_is_over(clock):
    game, users = game_at_a_play()
    new_mail()
    absence.pause(game.pk, users[0])
    assert only_mail().to == [users[1].email]
    absence.resume(game.pk, users[0])
    new_mail()
    absence.pause(game.pk, users[0])
    absence.resume(game.pk, users[0])
    assert "You can play" in only_mail().body


def test_a_long_pause_is_told_once_even_after_old_notices_go(clock):
    game, users = start_game(players=3)
    absence.pause(game.pk, users[0])
    clock.run(weeks=1)
    Notice.objects.all().delete()
    Game.objects.update(due_at=timezone.now())
    chat.say(game.pk, users[1], "Shall we?")
    assert not Notice.objects.exists()


def test_with_no_turn_limit_an_outage_does_not_count_toward_the_stand_in(clock):
    game, users = game_at_a_play()
    without_turn_limit(game, users[0])
    clock.run(days=5)
    clock.run_after_outage(days=4)
    clock.run(days=1, hours=23)
    with refused("too_soon_for_stand_in"):
        absence.call_stand_in(game.pk, users[0], seat_of(users[1]).pk)
    clock.run(hours=1)
    absence.call_stand_in(game.pk, users[0], seat_of(users[1]).pk)
    assert seat_of(users[1]).kept_by_stand_in


def test_with_no_turn_limit_going_away_does_not_start_the_week_again(clock):
    game, users = game_at_a_play()
    without_turn_limit(game, users[0])
    clock.run(days=6)
    absence.go_away(game.pk, users[1], WAIT, after(days=1))
    absence.come_back(game.pk, users[1])
    assert seat_of(users[1]).overdue_at == after(days=1)


def test_reminders_do_not_fall_due_during_an_outage(clock):
    _, users = start_game(players=3)
    for _ in range(3):
        clock.run(hours=1)
        start_game(users=users, players=3)
    reminders = Notice.objects.filter(user=users[0], kind=Notice.Kind.REMINDER)
    clock.run_after_outage(days=10)
    assert reminders.count() == 0
    clock.run(hours=21)
    assert reminders.count() == 1


def test_a_clock_that_ran_fast_hides_no_later_outage_and_holds_nothing_up(clock, time_machine):
    game, users = game_at_a_play()
    clock.run_after_outage(days=300)
    move(game, users[1])
    time_machine.move_to(clock.start + timedelta(hours=1), tick=False)
    sweep()
    assert Heartbeat.objects.get().swept_at == timezone.now()
    assert not Outage.objects.filter(ended_at__gt=timezone.now()).exists()
    assert seat_of(users[2]).deadline == after(days=2)
    assert len(new_mail(users[2])) == 1
    clock.run_after_outage(days=5)
    assert seat_of(users[2]).deadline == after(days=2)


@pytest.mark.parametrize(
    ("fields", "reach"),
    [
        ({}, Reach.AT_ONCE),
        ({"quiet_start": time(11), "quiet_end": time(13)}, Reach.AFTER_QUIET_HOURS),
        ({"turn_mail": User.TurnMail.DIGEST}, Reach.BY_DIGEST),
        ({"turn_mail": User.TurnMail.NONE}, Reach.NEVER),
        ({"mail_stopped": User.MailStop.BOUNCE}, Reach.NEVER),
        ({"turn_mail": User.TurnMail.NONE, "has_push": True}, Reach.AT_ONCE),
    ],
)
def test_a_nudge_reports_what_became_of_it(clock, settings, fields, reach):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    game, users = game_at_a_play(**fields)
    assert turns.nudge(game.pk, users[0], seat_of(users[1]).pk) is reach
    assert (seat_of(users[1]).nudged_at is None) == (reach is Reach.NEVER)
