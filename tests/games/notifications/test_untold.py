"""A turn that the site could not mail costs its player no time."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.inbound.receiving import receive
from games.models import Game, Seat
from games.services import absence
from tests.games.notifications.test_setbacks import limit_notice
from tests.helpers import awaited_users, deliver_notices
from tests.mailboxes import game_at_a_play, only_mail

LIMIT = timedelta(days=2)
OVER_QUOTA = "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"


def live_through(clock, days):
    for _ in range(2 * days):
        deliver_notices()
        clock.run(hours=12)


def seat_of(user):
    return Seat.objects.get(user=user)


def test_a_whole_turn_starts_when_its_mail_gets_through(clock, server):
    game, users = game_at_a_play()
    server.data_refusal = OVER_QUOTA
    live_through(clock, days=10)
    server.data_refusal = None
    deliver_notices()
    (turn,) = server.messages
    assert turn["Subject"].startswith("Your turn")
    assert seat_of(users[1]).deadline == timezone.now() + LIMIT
    clock.run(hours=36)
    deliver_notices()
    clock.run(hours=11)
    assert (awaited_users(game), len(server.messages)) == ([users[1]], 2)
    clock.run(hours=1)
    assert awaited_users(game) == [users[2]]


def test_a_turn_that_keeps_coming_back_does_not_run_out(clock):
    game, users = game_at_a_play()
    for _ in range(8):
        receive(limit_notice(only_mail()))
        clock.run(hours=12)
    assert awaited_users(game) == [users[1]]


def test_a_digest_that_could_not_be_sent_holds_the_clock(clock, server):
    game, users = game_at_a_play(turn_mail="digest")
    server.sender_refusal = "550 Sender not verified"
    live_through(clock, days=12)
    assert awaited_users(game) == [users[1]]


def test_without_a_limit_an_untold_player_is_not_overdue(clock, server):
    _, users = game_at_a_play()
    Game.objects.update(turn_limit=None)
    Seat.objects.update(deadline=None, warn_at=None)
    server.data_refusal = OVER_QUOTA
    live_through(clock, days=10)
    assert seat_of(users[1]).overdue_at > timezone.now()


def test_a_pause_keeps_the_time_that_was_not_used(clock, server):
    game, users = game_at_a_play()
    server.data_refusal = OVER_QUOTA
    deliver_notices()
    clock.run(hours=20)
    absence.pause(game.pk, users[0])
    absence.resume(game.pk, users[0])
    assert seat_of(users[1]).deadline == timezone.now() + LIMIT


def test_a_moments_trouble_moves_no_deadline(clock, server):
    _, users = game_at_a_play()
    server.refusal = "451 4.3.0 Later"
    deliver_notices()
    server.refusal = None
    clock.run(seconds=30)
    deliver_notices()
    assert (len(server.messages), seat_of(users[1]).deadline) == (1, clock.start + LIMIT)


@pytest.mark.parametrize(
    ("refusal", "days"), [("552 5.2.2 Mailbox full", 2), ("452 4.2.2 Full", 9), ("550 No", 16)]
)
def test_trouble_that_may_be_the_players_own_does_not_stall_the_game(clock, server, refusal, days):
    game, users = game_at_a_play()
    server.refusal = refusal
    live_through(clock, days)
    assert users[1] not in awaited_users(game)
