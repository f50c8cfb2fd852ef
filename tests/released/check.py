"""Run inside a site that holds the first release's data. `expected.json` is what it made of it."""

import json
import tempfile
from datetime import datetime
from pathlib import Path

import time_machine
from django.conf import settings
from django.core import mail
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.inbound.receiving import receive
from games.models import Game, Invitation, Move, Notice, Seat
from games.selectors.recaps import record_text
from games.selectors.tables import player_table
from games.services import departure
from games.sweep import sweep
from games.voice.chat import chat_lines
from tests.helpers import PASSWORD, deliver_notices
from tests.mailboxes import raw_reply

EXPECTED = json.loads(Path(__file__).with_name("expected.json").read_text())


def check_everything():
    settings.EMAIL_BACKEND, mail.outbox = "django.core.mail.backends.locmem.EmailBackend", []
    with time_machine.travel(datetime.fromisoformat(EXPECTED["now"])):
        pending_notices_are_delivered()
        announcements_read_as_before()
        games_verify()
        private_things_are_kept()
        only_those_yet_to_finish_a_round_are_beginners()
        pages_open()
        old_mail_still_moves()
        an_earlier_name_leaves_with_its_account()
        sweep()
    assert not Game.objects.filter(due_at__lt=EXPECTED["now"]).exists()


def browser():
    return Client(headers={"Host": "localhost"})


def pending_notices_are_delivered():
    deliver_notices()
    sent = dict(Notice.objects.filter(status="sent").values_list("key", "sent_to"))
    assert sent == EXPECTED["sent"], sent.items() ^ EXPECTED["sent"].items()
    for sentence in EXPECTED["answers"]:
        assert any(sentence in each.body for each in mail.outbox), sentence


def announcements_read_as_before():
    for game_id, texts in EXPECTED["chat"].items():
        lines = [line.text for line in chat_lines(int(game_id))]
        assert lines == texts, lines


def games_verify():
    with tempfile.TemporaryDirectory() as folder:
        for game_id, record in EXPECTED["records"].items():
            assert json.loads(record_text(int(game_id))) == json.loads(record), game_id
            Path(folder, game_id).write_text(record)
        call_command("verify", *map(str, Path(folder).iterdir()))


def private_things_are_kept():
    planner = Seat.objects.exclude(stored_plan={}).get()
    plan = player_table(planner.game_id, planner.user_id).me.plan
    assert (plan.duck, len(plan.sloughs)) == (True, 1)
    assert Seat.objects.exclude(notes="").get().notes == "South has no nines"
    assert sorted(Seat.objects.exclude(away="").values_list("away", flat=True)) == ["play", "wait"]
    assert User.objects.get(name="North").check_password(PASSWORD)


def only_those_yet_to_finish_a_round_are_beginners():
    is_beginner = dict(User.objects.values_list("name", "is_beginner"))
    assert (is_beginner["East"], is_beginner["Digest"]) == (False, True)


def pages_open():
    def opens(client, path):
        assert client.get(path, follow=True).status_code == 200, path

    for user in User.objects.filter(name__in=["East", "South"]):
        client = browser()
        client.force_login(user)
        for path in ("/", "/results/", "/settings/", "/settings/mail/", "/settings/data/"):
            opens(client, path)
        for seat in user.seats.select_related("game"):
            pages = ["", "options/", "scores/", *["rounds/1/"] * bool(seat.game.round_number)]
            for page in pages:
                opens(client, f"/games/{seat.game_id}/{page}")
    for token in (
        *Invitation.objects.filter(is_open=True).values_list("token", flat=True),
        *Seat.objects.exclude(offer_token=None).values_list("offer_token", flat=True),
    ):
        opens(browser(), f"/join/{token}/")


def old_mail_still_moves():
    link, reply = EXPECTED["by_link"], EXPECTED["by_reply"]
    browser().post(link["link"], {"domino": link["domino"]})
    receive(raw_reply(reply["address"], reply["reply_to"], reply["domino"]))
    for ticket in (link, reply):
        made = Move.objects.filter(round__game=ticket["game"], domino=ticket["domino"])
        assert [move.source for move in made] == ["mail"], ticket


def an_earlier_name_leaves_with_its_account():
    room = Game.objects.get(name="West’s game")
    departure.delete_account(User.objects.get(name="Sunset"))
    room.refresh_from_db()
    assert room.name == f"Game {room.pk}"
