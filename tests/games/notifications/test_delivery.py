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
from tests.mailboxes import CHOICES, game_at_a_play, new_mail, only_mail, reply_to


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


@pytest.mark.parametrize("stage", ["sender_refusal", "refusal", "data_refusal"])
@pytest.mark.parametrize(
    "answer",
    [
        "550 The from address does not match a verified Sender Identity",
        "554 Message rejected: Email address is not verified",
        "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
    ],
)
def test_the_sites_own_trouble_shows_and_the_turn_goes_once_it_is_mended(
    clock, server, client, stage, answer
):
    _, users = game_at_a_play()
    setattr(server, stage, answer)
    deliver_notices()
    assert client.get("/healthz").status_code == 503
    setattr(server, stage, None)
    clock.run(seconds=2)
    deliver_notices()
    assert len(server.sent_to(users[1].email)) == 1
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("stage", ["refusal", "data_refusal"])
@pytest.mark.parametrize("answer", ["452 4.2.2 Mailbox full", "552 5.2.2 Mailbox full"])
def test_a_full_mailbox_is_not_the_sites_trouble(clock, server, client, stage, answer):
    game_at_a_play()
    setattr(server, stage, answer)
    for _ in range(2):
        clock.run(hours=2)
        deliver_notices()
    assert (first_notice().trouble, client.get("/healthz").status_code) == ("recipient", 200)


@pytest.mark.parametrize(
    "address", ["=?utf-8?q?other?=@example.test", "a@שלוםabc.test", "é@example.test"]
)
def test_a_stored_address_that_mail_would_not_reach_is_never_sent_to(clock, server, address):
    mail_settings.send_test(make_user(email=address))
    deliver_notices()
    assert server.messages == []
    assert (first_notice().status, first_notice().trouble) == ("failed", "recipient")


def test_the_mails_of_a_game_share_a_thread_and_an_answer_follows_its_reply(clock):
    game, users = game_at_a_play()
    first = only_mail()
    reply_to(first, "9-3", Message_ID="<reply@example.test>")
    answer = only_mail().message()
    move(game, users[1])
    second = only_mail().message()
    game_at_a_play()
    elsewhere, first = only_mail().message(), first.message()
    assert first["References"] == second["References"] != elsewhere["References"]
    assert "In-Reply-To" not in second
    assert answer["References"].split() == [first["References"], "<reply@example.test>"]
    assert answer["In-Reply-To"] == "<reply@example.test>"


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
