"""Writes this folder's database, backup and `expected.json`, using the first release's code.

mkdir release && git archive 3e5b37e | tar -x -C release
cd release && PYTHONPATH=. ../.venv/bin/python ../tests/released/make.py
"""

# ruff: noqa: E402
import json
import os
import sqlite3
import tempfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
import time_machine

HERE = Path(__file__).parent
DATA = tempfile.TemporaryDirectory()
Path(DATA.name, "secret-key").write_text("a key for tests alone " * 3)
os.environ |= {
    "DJANGO_SETTINGS_MODULE": "unlucky7s.settings",
    "UNLUCKY7S_DATA": DATA.name,
    "SITE_URL": "http://localhost:8000",
    "REPLY_ADDRESS": "play@example.test",
}
django.setup()

from django.conf import settings
from django.core import mail
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from games.bots.careful import careful_move
from games.engine.scoring import Ending
from games.models import Game, Notice, Seat
from games.notifications import links
from games.selectors.chat import chat_lines
from games.selectors.recaps import record_text
from games.selectors.tables import player_table
from games.services import (
    absence,
    clocks,
    company,
    computers,
    departure,
    invitations,
    lobby,
    plans,
    turns,
)
from games.services.locking import locked_table
from games.services.mail_settings import send_test
from games.services.preferences import save_preferences
from games.services.replies import Answer, send_answer
from tests.helpers import awaited_users, deliver_notices, make_user, random_round, start_game

ANSWERS = [
    Answer("Nothing was played", ("We couldn't find a move in your reply.",), is_full=True),
    Answer("How to reply", ("Here is what you can type.",), wants_help=True),
    Answer("Your plan", ("Your plan is saved.",), reads_plan_back=True, in_reply_to="<a@b.test>"),
    Answer("Did you mean it?", ("Nothing is played yet.",), to_confirm="9-3"),
]


def wait(clock, game, *hours):
    for each in hours:
        clock.shift(timedelta(hours=each))
        absence.run_clocks(game.pk)


def awaited_seat(game):
    return Seat.objects.get(game=game, user=awaited_users(game)[0])


def build(clock):
    """Returns the games in which a move is made by a link and by a reply."""
    names = ("North", "East", "South", "West")
    people = [make_user(name, email=f"{name.lower()}@example.test") for name in names]
    User.objects.update(auto_play=False)
    north, east, south, west = people

    def game(*rounds, users=people, **options):
        return start_game(*(rounds or [random_round(plays=5)]), users=users, **options)[0]

    paused, kept = game(), game()
    absence.pause(paused.pk, north)
    absent = awaited_users(kept)[0]
    with locked_table(kept.pk) as table:
        computers.keep_seat(table, table.seat_of(absent))
        clocks.ask_again(table, table.seat_of(absent))
    wait(clock, paused, 7 * 24)
    warned = game()
    wait(clock, warned, 11)
    reminded = game()
    wait(clock, reminded, 25)
    wait(clock, warned, 0)
    absence.go_away(kept.pk, next(p for p in people if p != absent), Seat.Away.WAIT, soon(9))

    nudged = game()
    Seat.objects.filter(game=nudged).exclude(awaited_since=None).update(awaited_since=soon(-1))
    turns.nudge(
        nudged.pk, next(p for p in people if p != awaited_users(nudged)[0]), awaited_seat(nudged).pk
    )

    busy = game(random_round(), random_round(number=2, plays=9))
    company.say(busy.pk, east, "Mind the sisters, Zoë 🁣")
    company.save_notes(busy.pk, east, "South has no nines")
    company.share_watch_link(busy.pk, north)
    for is_on in (False, True):
        company.set_memory_aid(busy.pk, north, is_on)
    absence.pause(busy.pk, north)
    absence.resume(busy.pk, north)
    absence.go_away(busy.pk, south, Seat.Away.PLAY, soon(5))
    absence.come_back(busy.pk, south)
    absence.agree_to_end(busy.pk, east)
    absence.decline_to_end(busy.pk, south)
    absence.leave_seat(busy.pk, north, "heir@example.test")
    lobby.join(busy.invitations.get().token, make_user("Heir", email="heir@example.test"))
    absence.leave_seat(busy.pk, west, "friend@example.test")

    voting = game()
    for voter in (north, east):
        absence.agree_to_end(voting.pk, voter)
    planner = next(each for each in people if each not in awaited_users(voting))
    hand = player_table(voting.pk, planner.pk).me.view.hand
    plans.change_plan(voting.pk, planner, 1, lambda p: replace(p, duck=True, sloughs=(min(hand),)))
    asked = awaited_seat(voting)
    for number, answer in enumerate(ANSWERS):
        send_answer(asked.user, asked.pk, asked.decision, answer, f"reply{number}")

    absence.go_away(game(users=[south]).pk, south, Seat.Away.PLAY, soon(5))
    gone = make_user("Gone")
    game(users=[north, gone, east])
    departure.delete_account(gone)
    start_game(users=[make_user("Digest", turn_mail="digest"), north, east])
    lobby.rematch(game(random_round(), ending=Ending(rounds=1)).pk, east)
    room = lobby.create_game(west, lobby.GameOptions())
    invitations.invite(room, west, "guest@example.test", north)
    lobby.cancel(lobby.create_game(south, lobby.GameOptions("Called off")), south)
    save_preferences(west, name="Sunset")
    send_test(north)
    return game(), game()


def soon(days):
    return timezone.now() + timedelta(days=days)


def ticket(game):
    seat = awaited_seat(game)
    claim = (seat.user, seat.pk, seat.decision)
    return {
        "game": game.pk,
        "address": seat.user.email,
        "link": links.move_url(*claim),
        "reply_to": links.reply_address(*claim),
        "domino": str(careful_move(player_table(game.pk, seat.user_id).me.view)[0]),
    }


def save_site():
    with sqlite3.connect(settings.DATABASES["default"]["NAME"]) as database:
        (HERE / "database.sql").write_text("\n".join(database.iterdump()) + "\n")
    (HERE / "backup.zip").unlink(missing_ok=True)
    call_command("backup", str(HERE / "backup.zip"))


def main():
    settings.EMAIL_BACKEND, mail.outbox = "django.core.mail.backends.locmem.EmailBackend", []
    call_command("migrate", verbosity=0)
    with time_machine.travel(datetime(2026, 6, 1, 19, tzinfo=UTC), tick=False) as clock:
        by_link, by_reply = build(clock)
        clock.move_to(Notice.objects.get(kind="digest").due_at)
        save_site()
        games = Game.objects.order_by("pk")
        expected = {
            "now": timezone.now().isoformat(),
            "by_link": ticket(by_link),
            "by_reply": ticket(by_reply),
            "chat": {each.pk: [line.text for line in chat_lines(each.pk)] for each in games},
            "records": {each.pk: record_text(each.pk) for each in games if each.round_number},
            "answers": [answer.sentences[0] for answer in ANSWERS],
        }
        deliver_notices()
        sent = Notice.objects.filter(status="sent")
        expected["sent"] = dict(sent.order_by("key").values_list("key", "sent_to"))
        assert set(sent.values_list("kind", flat=True)) == set(Notice.Kind.values), set(
            sent.values_list("kind", flat=True)
        )
        assert set(games.values_list("status", flat=True)) == set(Game.Status.values)
    (HERE / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n")


main()
