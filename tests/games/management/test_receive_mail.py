import io
import sys

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from games.inbound.reading.message import MAX_BYTES
from tests.helpers import state_of
from tests.mailboxes import REPLY_ADDRESS, game_at_a_play, only_mail, raw_reply
from tests.servers import HOST, free_port


def pipe_in(monkeypatch, raw):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
    call_command("receive_mail")


def test_a_piped_reply_moves(db, settings, monkeypatch):
    settings.REPLY_ADDRESS = REPLY_ADDRESS
    game, _ = game_at_a_play()
    turn = only_mail()
    mbox_line = b"From player@example.test Mon Jan  7 12:00:00 2030\n"
    pipe_in(monkeypatch, mbox_line + raw_reply(turn.to[0], turn.reply_to[0], "6-4"))
    assert str(state_of(game).plays[-1].domino) == "6-4"


@pytest.mark.parametrize("size", [0, 10, 3 * MAX_BYTES])
def test_a_refusal_is_a_success_and_reads_to_the_end(monkeypatch, size):
    pipe_in(monkeypatch, b"\xff" * size)
    assert sys.stdin.buffer.read() == b""


def test_a_locked_database_asks_for_another_try(monkeypatch):
    def locked(*_):
        raise OperationalError("database is locked")

    monkeypatch.setattr("games.inbound.receiving.find_ticket", locked)
    with pytest.raises(CommandError) as raised:
        pipe_in(monkeypatch, raw_reply("a@example.test", f"play+{'a' * 32}@example.test", "6-4"))
    assert raised.value.returncode == 75


def test_a_database_that_is_down_exits_75(make_site):
    site = make_site(DATABASE_URL=f"postgres://nobody@{HOST}:{free_port()}/none")
    raw = raw_reply("a@example.test", f"play+{'a' * 32}@example.test", "6-4")
    assert site.run("receive-mail", stdin=raw.decode(), check=False).returncode == 75
