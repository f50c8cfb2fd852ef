from dataclasses import replace

import pytest

from games.engine.dominoes import Domino, read_dominoes
from games.engine.plans import Plan
from games.engine.scoring import STANDARD_ENDING
from games.engine.tricks import Play, Trick
from games.engine.views import SeatView

HAND = read_dominoes("9-8 9-4 9-1 7-3 5-5 5-0")


def trick(number, dominoes, first_seat=1):
    plays = enumerate(read_dominoes(dominoes), start=first_seat)
    return Trick(number, tuple(Play(seat % 4, domino) for seat, domino in plays))


def view(on_table="", **changes):
    seen = SeatView(
        1, (0,) * 4, STANDARD_ENDING, (), trick(3, on_table), (0,), False, 0, HAND, (), ()
    )
    return replace(seen, **changes)


def one(written):
    return Domino.parse(written)


@pytest.mark.parametrize(
    ("plan", "on_table", "expected"),
    [
        (Plan(), "9-5", None),
        (Plan(duck=True), "9-0 9-5", "9-4"),
        (Plan(duck=True), "9-0", None),
        (Plan(duck=True), "8-5", None),
        (Plan(duck=True), "", None),
        (Plan(duck=True, follows=(one("9-8"),)), "9-5", "9-8"),
        (Plan(follows=(one("9-8"),)), "8-5", None),
        (Plan(sloughs=read_dominoes("9-7 7-3 9-8")), "8-5", "7-3"),
        (Plan(sloughs=read_dominoes("9-8")), "9-5", None),
        (Plan(lead=one("5-0")), "", "5-0"),
        (Plan(lead=one("5-0")), "5-1", None),
        (Plan(lead=one("7-3")), "", None),
        (Plan(queued=one("9-1"), queued_trick=3, duck=True), "9-5", "9-1"),
        (Plan(queued=one("5-0"), queued_trick=3, duck=True), "9-5", None),
        (Plan(queued=one("9-1"), queued_trick=2), "9-5", None),
    ],
)
def test_a_plan_fires_only_where_it_applies_and_is_legal(plan, on_table, expected):
    assert plan.choose(view(on_table)) == (expected and one(expected))


@pytest.mark.parametrize(
    ("tricks", "paused"),
    [
        ([trick(1, "9-9 9-7 7-0 7-1"), trick(2, "4-4 7-2 7-4 4-0")], True),
        ([trick(1, "9-9 9-7 7-0 7-1"), trick(2, "4-4 7-2 4-1 4-0")], False),
        ([trick(1, "9-9 9-7 8-7 7-1"), trick(2, "4-0 4-4 7-2 4-1")], False),
        ([trick(1, "9-9 9-7 8-7 7-1", first_seat=0)], False),
    ],
    ids=["13 points", "12 points", "points are split", "the points are mine"],
)
def test_orders_pause_when_an_opponent_threatens_the_moon(tricks, paused):
    position = view("9-5", tricks=tuple(tricks))
    assert Plan(duck=True).choose(position) == (None if paused else one("9-4"))
    assert Plan(queued=one("9-1"), queued_trick=3).choose(position) == one("9-1")


def test_what_can_no_longer_happen_drops_out():
    plan = Plan(one("9-1"), 2, one("4-0"), read_dominoes("8-1 5-5"), read_dominoes("9-7 7-3"))
    assert plan.remaining(view()) == Plan(follows=(one("5-5"),), sloughs=(one("7-3"),))
