import pytest

from games.engine.dominoes import read_dominoes, write_dominoes
from games.engine.errors import Reason
from games.engine.tricks import Play, Trick, barred_plays, legal_plays


def trick(number, dominoes=""):
    return Trick(number, tuple(Play(*each) for each in enumerate(read_dominoes(dominoes))))


@pytest.mark.parametrize(
    ("hand", "on_table", "broken", "legal", "reason"),
    [
        ("9-1 6-2 6-0", trick(1), False, "6-0", Reason.MUST_LEAD_OPENER),
        ("9-1 6-2 6-1", trick(1, "6-0"), False, "6-2 6-1", Reason.MUST_FOLLOW_SUIT),
        ("9-7 8-7 7-1 2-1", trick(1, "6-0"), False, "2-1", Reason.NO_POINTS_ON_FIRST_TRICK),
        ("9-7 8-7 7-1", trick(1, "6-0"), False, "9-7 8-7 7-1", None),
        ("9-7 7-1 2-1", trick(2, "6-1"), False, "9-7 7-1 2-1", None),
        ("9-7 7-1", trick(2, "7-2"), True, "7-1", Reason.MUST_FOLLOW_SUIT),
        ("9-7 7-1 2-1", trick(2), False, "9-7 2-1", Reason.SEVENS_NOT_BROKEN),
        ("8-7 7-2 7-1", trick(2), False, "8-7", Reason.SEVENS_NOT_BROKEN),
        ("7-2 7-1", trick(2), False, "7-2 7-1", None),
        ("7-1 2-1", trick(2), True, "7-1 2-1", None),
    ],
)
def test_what_may_be_played(hand, on_table, broken, legal, reason):
    hand = read_dominoes(hand)
    assert write_dominoes(legal_plays(hand, on_table, broken)) == legal
    assert set(barred_plays(hand, on_table, broken).values()) == {reason} - {None}


@pytest.mark.parametrize(
    ("dominoes", "winner", "points"),
    [("5-1 5-5 5-4", 1, 0), ("2-0 9-9 7-7", 0, 1), ("9-1 9-7 8-7 9-8", 3, 17)],
)
def test_the_highest_of_the_led_suit_wins(dominoes, winner, points):
    assert (trick(2, dominoes).best.seat, trick(2, dominoes).points) == (winner, points)
