import pytest

from games.bots.careful import careful_move
from games.engine.dominoes import write_dominoes
from tests.games.bots.rounds import view_of, written_round

OPENING = "6-0 6-6 6-1 6-2"


def move(hands, plays="", number=None):
    return write_dominoes(careful_move(view_of(written_round(hands, plays, number))))


def test_it_passes_the_most_dangerous():
    assert move(["9-7 8-7 9-9 5-5 7-7 9-0", "8-8 9-8", "", ""], number=1) == "9-9 9-7 8-7"


def test_it_leads_low():
    assert move(["6-0", "6-6 9-0", "6-1", "6-2"], OPENING) == "9-0"


@pytest.mark.parametrize(
    ("lead", "expected"), [("9-5", "9-4"), ("9-9", "9-7"), ("9-0", "9-1")], ids=str
)
def test_it_follows_just_under_the_best_or_else_low(lead, expected):
    hands = ["6-0 9-2 9-3", "6-6 9-0 9-5 9-9", "6-1 9-1 9-4 9-7 9-8", "6-2 9-6"]

    assert move(hands, f"{OPENING} {lead}") == expected


def test_it_sloughs_the_most_dangerous():
    hands = ["6-0 2-1", "6-6 2-0", "6-1 8-7 9-9 7-7", "6-2 2-2 9-7"]

    assert move(hands, f"{OPENING} 2-0") == "8-7"
