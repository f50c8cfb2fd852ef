from datetime import timedelta

import pytest
from django.utils import timezone

from games.inbound.receiving import receive
from games.models import Notice, Seat
from games.notifications import smtp
from tests.helpers import deliver_notices, move
from tests.mailboxes import game_at_a_play, new_mail, only_mail


def bounce(mail, diagnosis, action="failed"):
    headers = mail.message()
    return (
        "From: MAILER-DAEMON@example.test\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.test\n\n"
        f"Action: {action}\nStatus: 5.0.0\nDiagnostic-Code: smtp; {diagnosis}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {headers['Message-ID']}\n"
        f"References: {headers['References']}\n\n--b--\n"
    ).encode()


def limit_notice(mail):
    return (
        "From: Mail Delivery Subsystem <mailer-daemon@example.test>\nSubject: Re: Your turn\n"
        f"In-Reply-To: {mail.message()['Message-ID']}\n\n"
        "You have reached a limit for sending mail. Your message was not sent."
    ).encode()


def outcome():
    notice = Notice.objects.earliest("pk")
    return notice.status, notice.trouble, notice.user.mail_stopped


@pytest.mark.parametrize(
    ("diagnosis", "expected", "health"),
    [
        ("550 5.1.1 User unknown", ("failed", "recipient", "bounce"), 200),
        ("552 5.2.2 Mailbox full", ("failed", "recipient", ""), 200),
        ("550 5.2.1 The user is receiving mail too fast", ("pending", "recipient", ""), 200),
        ("550 5.1.0 sender rejected", ("pending", "refused", ""), 503),
        ("554 Your server is on a blocklist", ("pending", "refused", ""), 503),
        ("550 Nein", ("pending", "unclear", ""), 200),
    ],
)
def test_what_a_bounce_leads_to(clock, client, diagnosis, expected, health):
    game_at_a_play()
    receive(bounce(only_mail(), diagnosis))
    assert (outcome(), client.get("/healthz").status_code) == (expected, health)


def test_a_mail_that_is_only_late_is_left_alone(clock):
    game_at_a_play()
    receive(bounce(only_mail(), "421 4.7.0 Slow down", action="delayed"))
    assert outcome() == ("sent", "", "")


def test_a_turn_over_the_sending_limit_goes_again_ever_more_slowly(clock):
    game_at_a_play()
    Seat.objects.update(deadline=None, warn_at=None, remind_at=None)
    pauses, ids = [], set()
    for _ in range(7):
        mail = only_mail()
        ids.add(mail.message()["Message-ID"])
        receive(limit_notice(mail))
        assert new_mail() == []
        due_at = Notice.objects.get().due_at
        pauses.append((due_at - timezone.now()) // timedelta(minutes=1))
        clock.set(due_at)
    assert (pauses, len(ids)) == ([15, 30, 60, 120, 240, 360, 360], 7)
    only_mail()
    receive(limit_notice(mail))
    assert outcome()[0] == "sent"


def test_a_turn_that_has_passed_is_not_sent_again(clock):
    game, users = game_at_a_play()
    mail = only_mail()
    move(game, users[1])
    receive(limit_notice(mail))
    clock.run(hours=1)
    assert new_mail(users[1]) == []


def test_a_bounce_that_outruns_the_record_of_sending_still_counts(clock, monkeypatch, mailoutbox):
    def send_and_bounce(*mail):
        really_send(*mail)
        receive(limit_notice(mailoutbox[-1]))

    really_send = smtp.send
    monkeypatch.setattr(smtp, "send", send_and_bounce)
    game_at_a_play()
    deliver_notices()
    assert outcome() == ("pending", "refused", "")


def test_a_bounce_that_quotes_only_the_games_thread_does_nothing(clock):
    game_at_a_play()
    mail = only_mail()
    mail.extra_headers["Message-ID"] = mail.extra_headers["References"]
    receive(bounce(mail, "550 5.1.1 User unknown"))
    assert outcome() == ("sent", "", "")
