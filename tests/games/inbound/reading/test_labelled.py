from pathlib import Path

import pytest

from games.engine.dominoes import read_dominoes, write_dominoes
from games.inbound.reading.commands import read_request
from games.inbound.reading.message import read_message
from games.inbound.reading.requests import Likely, Orders, Word, Writer
from tests.games.inbound.reading.mails import QUOTES, raw_mail

HAND = read_dominoes("9-7 9-3 9-1 8-7 8-2 6-6 5-4 5-0 4-4 3-2 3-1 2-1 2-0")
LINES = Path(__file__).with_name("labelled.tsv").read_text("utf-8").splitlines()
ROWS = [line.split("\t") for line in LINES if not line.startswith("#")]


def read(asked, typed):
    raw = raw_mail(typed.replace("¶", "\n") + f"\n\n{QUOTES[0]}")
    writer = Writer(("Robin Hale",), HAND, move_size=3 if asked == "pass" else 1)
    return read_request(read_message(raw).typed, writer)


def understood(request):
    orders = request.orders if isinstance(request, Likely) else request
    if isinstance(orders, Orders) and orders.move:
        return write_dominoes(orders.move.dominoes)
    return orders if isinstance(orders, Word) else None


@pytest.mark.parametrize(("asked", "typed"), [row[:2] for row in ROWS if row[2] == "none"])
def test_what_was_not_meant_is_never_acted_on_at_once(asked, typed):
    assert not isinstance(read(asked, typed), Orders | Word)


def test_nearly_every_clear_reply_gets_through_and_none_is_mistaken():
    clear = [(understood(read(*row[:2])), *row[1:]) for row in ROWS if row[2] != "none"]
    missed = [(typed, found) for found, typed, meant in clear if found != meant]
    assert all(found is None for _, found in missed)
    assert len(missed) <= 0.05 * len(clear), missed
