from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import User
from games.models import Game, Notice, Seat
from games.services import absence, invitations, lobby, mail_settings, mail_stops, own_seat, turns
from games.services.mail_settings import MailChoices
from tests.helpers import make_user, move, start_game
from tests.mailboxes import game_at_a_play, new_mail, only_mail, reply_to

EACH = MailChoices("each", time(8), None, None, move_receipts=False)
AFTERNOON = {"quiet_start": time(11), "quiet_end": time(15)}


def pending(**filters):
    return Notice.objects.filter(status=Notice.Status.PENDING, **filters)


def invite(guest):
    host = make_user()
    game = Game.objects.get(pk=lobby.create_game(host, lobby.GameOptions("Sunday game")))
    invitations.invite(game.pk, host, guest)
    return game


def test_a_turn_that_has_passed_is_not_mailed(clock):
    game, users = game_at_a_play()
    move(game, users[1])
    assert only_mail().to == [users[2].email]


def test_someone_who_left_is_not_mailed(clock):
    game, users = game_at_a_play()
    absence.leave_seat(game.pk, users[1])
    assert new_mail() == []


def test_a_pause_drops_the_mail_and_resuming_sends_one(clock):
    game, users = game_at_a_play()
    for _ in range(2):
        absence.pause(game.pk, users[0])
        clock.run(minutes=1)
        absence.resume(game.pk, users[0])
    only_mail(users[1])
    absence.pause(game.pk, users[0])
    absence.resume(game.pk, users[0])
    absence.pause(game.pk, users[0])
    assert "paused" in only_mail(users[1]).subject


def test_unsubscribing_stops_mail_that_was_already_waiting(clock):
    _, users = game_at_a_play()
    mail_settings.unsubscribe(users[1])
    assert new_mail() == []
    assert not pending()


def test_quiet_hours_hold_mail_across_a_clock_change(clock):
    clock.set(datetime(2030, 3, 30, 23, tzinfo=UTC))
    game_at_a_play(time_zone="Europe/London", quiet_start=time(22), quiet_end=time(8))
    assert new_mail() == []
    clock.run(hours=7, minutes=59)
    assert new_mail() == []
    clock.run(minutes=1)
    only_mail()


def test_ending_quiet_hours_releases_what_they_held(clock):
    _, users = game_at_a_play(**AFTERNOON)
    assert new_mail() == []
    mail_settings.save_choices(users[1], EACH)
    only_mail()


def test_answers_and_tests_ignore_quiet_hours_but_an_invitation_waits(clock):
    _, users = game_at_a_play()
    turn = only_mail()
    User.objects.update(**AFTERNOON)
    reply_to(turn, "status")
    mail_settings.send_test(users[1])
    invite(users[1].email)
    assert len(new_mail(users[1])) == 2
    assert pending().get().kind == Notice.Kind.INVITATION


def test_a_held_turn_and_its_nudge_arrive_as_one(clock):
    game, users = game_at_a_play(**AFTERNOON)
    new_mail()
    turns.nudge(game.pk, users[0], users[1].seats.get().pk)
    clock.run(hours=3)
    assert only_mail().subject.startswith("Nudge")


def test_no_reminder_follows_on_the_heels_of_a_late_turn_mail(clock):
    game_at_a_play()
    clock.run(hours=23)
    only_mail()
    clock.run(hours=1)
    assert new_mail() == []


def test_reminders_come_a_few_times_at_most(clock):
    game, users = game_at_a_play()
    game.seats.update(deadline=None, warn_at=None)
    only_mail()
    days = []
    for day in range(1, 15):
        clock.run(days=1)
        days += [day for message in new_mail(users[1]) if message.subject.startswith("Reminder")]
    assert days == [1, 3, 7]


def test_a_player_who_is_away_hears_once_on_their_return(clock):
    game, users = game_at_a_play()
    absence.go_away(game.pk, users[1], Seat.Away.WAIT, timezone.now() + timedelta(days=3))
    assert new_mail() == []
    clock.set(timezone.now() + timedelta(days=3))
    assert new_mail() == []
    clock.run(seconds=1)
    only_mail()
    clock.run(hours=1)
    assert new_mail() == []


def test_an_open_tab_delays_mail_by_two_minutes_at_most(clock):
    game, users = game_at_a_play()
    for _ in range(4):
        own_seat.mark_seen(game.pk, users[1])
        assert new_mail() == []
        clock.run(seconds=30)
    own_seat.mark_seen(game.pk, users[1])
    only_mail()


def test_moving_in_an_open_tab_saves_the_mail(clock):
    game, users = game_at_a_play()
    own_seat.mark_seen(game.pk, users[1])
    new_mail()
    move(game, users[1])
    clock.run(minutes=3)
    assert new_mail(users[1]) == []


def test_a_waiting_turn_reaches_someone_who_verifies_later(clock, settings):
    settings.EMAIL_URL = "smtp://mail.example.test"
    game_at_a_play(verified=False)
    clock.run(hours=5)
    assert new_mail() == []
    EmailAddress.objects.update(verified=True)
    clock.run(minutes=1)
    only_mail()


def test_with_no_mail_server_any_address_will_do(clock):
    game_at_a_play(verified=False)
    only_mail()


def test_resuming_stopped_mail_sends_the_waiting_turn_once(clock):
    _, users = game_at_a_play(mail_stopped="bounce")
    assert new_mail() == []
    mail_stops.resume_mail(users[1])
    only_mail()
    clock.run(minutes=5)
    assert new_mail() == []


def test_a_digest_comes_daily_while_games_wait(clock):
    reader = make_user(turn_mail="digest", time_zone="America/New_York")
    games = [start_game(users=[reader])[0] for _ in range(2)]
    Seat.objects.update(deadline=None, warn_at=None, remind_at=None)
    assert new_mail() == []
    clock.run(hours=1)
    first = only_mail()
    assert first.subject == "2 games wait for you, Mon 7 Jan"
    absence.pause(games[0].pk, reader)
    clock.run(days=1)
    second = only_mail()
    assert second.subject == "1 game waits for you, Tue 8 Jan"
    assert second.reply_to
    absence.pause(games[1].pk, reader)
    clock.run(days=1)
    assert new_mail() == []
    assert not pending()


def test_a_digest_reader_is_still_warned(clock):
    _, users = game_at_a_play(turn_mail="digest")
    clock.run(hours=36)
    assert any(each.subject.startswith("Time is running out") for each in new_mail(users[1]))


def test_changing_how_mail_comes_takes_effect_on_a_waiting_turn(clock):
    _, users = game_at_a_play(turn_mail="none")
    mail_settings.save_choices(users[1], replace(EACH, turn_mail="digest", digest_time=time(13)))
    clock.run(hours=1)
    assert "waits for you" in only_mail().subject
    mail_settings.save_choices(users[1], EACH)
    assert only_mail().subject.startswith("Your turn")
    assert not pending()


def test_a_withdrawn_invitation_is_not_sent(clock):
    game = invite("guest@example.test")
    invitations.withdraw(game.pk, game.host, game.invitations.get().pk)
    assert new_mail() == []


def test_an_address_that_complained_gets_no_more_invitations(clock):
    invite("guest@example.test")
    mail_stops.stop_mail([only_mail().message()["Message-ID"]], User.MailStop.COMPLAINT)
    invite("guest@example.test")
    assert new_mail() == []


def test_a_proposal_that_was_turned_down_is_not_sent(clock):
    game, users = game_at_a_play()
    new_mail()
    absence.agree_to_end(game.pk, users[0])
    absence.decline_to_end(game.pk, users[1])
    assert [mail.to for mail in new_mail()] == [[users[0].email]]
    assert Notice.objects.filter(status=Notice.Status.SENT).latest("pk").kind == Notice.Kind.NEWS
