import smtplib
import threading
from contextlib import suppress

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.inbound.imap import Watch, fetch_mail
from games.inbound.reading.message import MAX_BYTES
from games.models import Move, Source
from games.selectors.uptime import mailbox_failing_since
from games.services.uptime import note_sweep
from tests.helpers import state_of
from tests.mailboxes import (
    CHOICES,
    REPLY_ADDRESS,
    Postmaster,
    game_at_a_play,
    only_mail,
    raw_reply,
)
from tests.servers import HOST, wait_until


@pytest.fixture
def game(db):
    return game_at_a_play()[0]


@pytest.fixture
def reply(game):
    turn = only_mail()
    return raw_reply(turn.to[0], turn.reply_to[0], "6-4", turn.body)


def test_replies_are_deleted_and_other_mail_is_left(dovecot, game, reply):
    dovecot.add(b"From: friend@example.test\r\nSubject: Lunch\r\n\r\n6-1")
    dovecot.add(reply + b"x" * MAX_BYTES)
    dovecot.add(reply.replace(b"Message-ID: <", b"Message-ID: <2"), flags=r"\Seen")
    fetch_mail()
    assert str(state_of(game).plays[-1].domino) == "6-4"
    assert (dovecot.count(), dovecot.count("FLAGGED UNSEEN")) == (1, 1)


@pytest.mark.parametrize(("error", "flagged"), [(OperationalError, 0), (KeyError, 2)])
def test_a_reply_that_could_not_be_handled_is_kept(dovecot, reply, monkeypatch, error, flagged):
    def fail(raw):
        raise error

    monkeypatch.setattr("games.inbound.imap.receive", fail)
    dovecot.add(reply)
    dovecot.add(reply)
    with suppress(OperationalError):
        fetch_mail()
    assert (dovecot.count(), dovecot.count("FLAGGED")) == (2, flagged)


def test_trouble_with_the_mailbox_is_logged_without_the_password(db, dovecot, settings, caplog):
    settings.IMAP_URL = dovecot.url.replace("w0rd", "wrong")
    fetch_mail()
    settings.IMAP_URL = dovecot.url.replace("imap:", "imap+tls:")
    fetch_mail()
    dovecot.stop()
    fetch_mail()
    assert caplog.text.count("could not be read") == 3
    assert "p@ss" not in caplog.text


def test_a_reply_in_an_unreadable_mailbox_outlasts_the_deadline(clock, dovecot, reply, settings):
    dovecot.add(reply)
    settings.IMAP_URL = dovecot.url.replace("w0rd", "wrong")
    fetch_mail()
    clock.miss_a_turn()
    clock.run(days=2)
    settings.IMAP_URL = dovecot.url
    fetch_mail()
    clock.miss_a_turn()
    made = Move.objects.filter(position__in=(1, 2)).order_by("position")
    assert [move.source for move in made] == [Source.MAIL, Source.STAND_IN]
    assert made[0].domino == "6-4"


def test_an_unreadable_mailbox_holds_the_clocks_for_a_week_at_most(clock, dovecot, game):
    dovecot.stop()
    fetch_mail()
    clock.miss_a_turn()
    clock.run(days=4)
    fetch_mail()
    assert state_of(game).play_count == 1
    clock.run(days=1)
    assert state_of(game).play_count == 2


@pytest.mark.parametrize("can_idle", [True, False])
def test_a_quiet_mailbox_is_signed_in_to_once(
    dovecot, game, reply, settings, monkeypatch, can_idle
):
    if not can_idle:
        monkeypatch.setattr("imaplib.IMAP4.capability", lambda _: ("OK", [b"IMAP4rev1"]))
    settings.IMAP_POLL_SECONDS = 0.01
    stop = threading.Event()
    watch = Watch(stop)
    for _ in range(10):
        watch.step()
    assert dovecot.output.count("Login:") == 1
    dovecot.add(reply)
    stop.set()
    watch.step()
    assert state_of(game).play_count == 2


def test_the_servers_news_ends_the_wait(dovecot, game, reply, settings):
    settings.IMAP_POLL_SECONDS = 3600
    stop = threading.Event()
    watch = Watch(stop)
    threading.Timer(0.3, dovecot.add, [reply]).start()
    watch.step()
    stop.set()
    watch.step()
    assert state_of(game).play_count == 2


def test_a_dropped_connection_is_no_failure_and_is_made_again(dovecot, game, reply, settings):
    note_sweep(timezone.now())
    settings.IMAP_POLL_SECONDS = 0.01
    stop = threading.Event()
    watch = Watch(stop)
    watch.step()
    dovecot.stop()
    watch.step()
    assert mailbox_failing_since() is None
    watch.step()
    assert mailbox_failing_since()
    dovecot.start().add(reply)
    watch.step()
    assert (state_of(game).play_count, mailbox_failing_since()) == (2, None)
    stop.set()
    watch.step()


def test_a_whole_game_by_mail_alone(dovecot, make_site):
    """The site runs as an operator runs it, but looks in its mailbox more often."""
    hasty = (
        "from django.conf import settings; settings.IMAP_POLL_SECONDS = 0.05;"
        "from games import tasks;"
        "tasks.start_built_in_worker(); print('Working'); import signal; signal.pause()"
    )
    with Postmaster(dovecot) as server:
        site = make_site(EMAIL_URL=server.url, IMAP_URL=dovecot.url, REPLY_ADDRESS=REPLY_ADDRESS)
        site.run("migrate")
        (game,) = site.demo("--players", 3, "--rounds", 1)
        site.launch("unlucky7s", "shell", "-c", hasty, ready_text="Working")
        results, asked = [], []
        while len(results) < 3:
            message = wait_until(lambda: server.messages and server.messages.pop(0), "mail")
            text = message.get_body(["plain"]).get_content()
            if message["Subject"].startswith("Game over"):
                results += message.recipients
                continue
            assert message["Subject"].startswith("Your")
            label, choices = CHOICES.search(text).groups()
            asked.append(label)
            typed = choices[-3:] if label == "You can play" else f"pass {choices[:15]}"
            raw = raw_reply(message["To"], message["Reply-To"], typed, text)
            with smtplib.SMTP(HOST, server.port, "localhost") as client:
                client.sendmail(message["To"], message["Reply-To"], raw)
    assert sorted(results) == sorted(player["email"] for player in game["players"])
    assert asked.count("Pass 4 of") == 3
    wait_until(lambda: dovecot.count() == 0, "an empty mailbox")
    record = site.folder / "record.json"
    record.write_text(site.run("export", game["id"]).stdout)
    totals = site.run("verify", record).stdout.split(": ok ")[1].split()
    assert sum(map(int, totals)) in (25, 50)
