from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core import mail
from django.db import connection
from django.utils import timezone

from games.models import Notice, Seat
from games.notifications.delivery import deliver
from games.services import dispatch, mail_settings
from tests.helpers import deliver_notices, make_user, move
from tests.mailboxes import CHOICES, game_at_a_play, new_mail, only_mail, send_through


@pytest.fixture
def server(smtp_server, settings):
    send_through(settings, smtp_server)
    return smtp_server


def first_notice():
    return Notice.objects.earliest("pk")


def test_mail_reaches_a_real_server_once(clock, server):
    _, users = game_at_a_play()
    deliver_notices()
    deliver(first_notice().key)
    (message,) = server.sent_to(users[1].email)
    assert CHOICES.search(message.get_body(["plain"]).get_content())[2] == "6-6 6-4 6-1"
    assert message["From"] == "Unlucky 7s <unlucky7s@localhost>"
    assert first_notice().status == Notice.Status.SENT


def test_a_server_that_is_down_fails_no_move_and_loses_no_turn(clock, server):
    server.stop()
    game, users = game_at_a_play()
    move(game, users[1])
    Seat.objects.update(deadline=None, warn_at=None, remind_at=None)
    pauses = []
    for _ in range(20):
        deliver_notices()
        notice = Notice.objects.get(user=users[2])
        pauses.append(notice.due_at - timezone.now())
        clock.set(notice.due_at)
    assert pauses == sorted(pauses)
    assert (pauses[0], pauses[-1]) == (timedelta(seconds=2), timedelta(minutes=5))
    clock.run(days=20)
    deliver_notices()
    server.start()
    clock.run(minutes=5)
    deliver_notices()
    (message,) = server.messages
    assert message["Message-ID"] == notice.message_id
    assert Notice.objects.get(user=users[2]).last_error == ""


def test_other_mail_is_given_up_after_days(clock, server):
    server.stop()
    mail_settings.send_test(make_user())
    clock.run(days=4)
    deliver_notices()
    assert first_notice().status == Notice.Status.FAILED


@pytest.mark.parametrize(
    ("refusal", "status", "stopped"),
    [
        ("451 4.3.0 Try later", "pending", ""),
        ("450 4.1.1 User unknown", "pending", ""),
        ("550 5.4.5 Daily user sending limit exceeded", "pending", ""),
        ("550 5.1.1 <a@b.test>: User unknown in relay recipient table", "failed", "bounce"),
        ("550 No such user here", "failed", "bounce"),
        ("554 5.7.1 Relay access denied", "pending", ""),
        ("530 Authentication required", "pending", ""),
        ("550 5.1.1 Sender address rejected: User unknown", "pending", ""),
        ("550 5.7.1 Blocked by policy", "pending", ""),
        ("552 5.2.2 Mailbox full", "failed", ""),
    ],
)
def test_what_a_refusal_means(clock, server, refusal, status, stopped):
    _, users = game_at_a_play()
    server.refusal = refusal
    deliver_notices()
    users[1].refresh_from_db()
    assert (first_notice().status, users[1].mail_stopped) == (status, stopped)
    assert refusal[:3] in first_notice().last_error


def test_an_error_keeps_no_secret(clock, server):
    game_at_a_play()
    server.refusal = f"451 Unsure of /move/{'a' * 32}/?domino=6-4"
    deliver_notices()
    assert first_notice().last_error == "The mail server said: 451 Unsure of /move/…/?domino=…"


def test_a_fault_in_writing_is_retried_and_tells_nothing(clock, monkeypatch):
    game_at_a_play()
    with monkeypatch.context() as patch:
        patch.setattr("games.notifications.delivery.write_mail", lambda notice: {}["9-3"])
        assert new_mail() == []
    assert first_notice().last_error == "KeyError: see the log."
    clock.run(seconds=2)
    only_mail()


def test_another_worker_takes_over_from_one_that_died(clock):
    game_at_a_play()
    assert dispatch.lease(first_notice().key)
    assert new_mail() == []
    clock.run(seconds=dispatch.LEASE.seconds)
    only_mail()


@pytest.mark.django_db(transaction=True)
def test_racing_workers_send_once_and_outside_any_transaction(monkeypatch):
    game_at_a_play()
    in_transaction = []
    real_get_connection = mail.get_connection

    def get_connection():
        in_transaction.append(connection.in_atomic_block)
        return real_get_connection()

    def work(key):
        deliver(key)
        connection.close()

    monkeypatch.setattr("games.notifications.smtp.get_connection", get_connection)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, [first_notice().key] * 8))
    assert (len(mail.outbox), in_transaction) == (1, [False])
