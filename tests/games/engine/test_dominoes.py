import pytest

from games.engine.dominoes import FULL_SET, Domino, points_in, read_dominoes, write_dominoes
from games.engine.errors import UnreadableDominoError
from games.engine.sizes import TABLE_SIZES


def test_the_set_has_55_dominoes_worth_25_points():
    assert (len(set(FULL_SET)), points_in(FULL_SET)) == (55, 25)


@pytest.mark.parametrize(
    ("written", "suit", "points"),
    [("9-7", 9, 9), ("7-8", 8, 8), ("7-7", 7, 1), ("0-7", 7, 1), ("9-9", 9, 0), ("0-0", 0, 0)],
)
def test_suit_and_points(written, suit, points):
    domino = Domino.parse(written)
    assert (domino.suit, domino.points) == (suit, points)


@pytest.mark.parametrize("written", ["9-3", "3-9", " 9 - 3 ", "9–3", "9\u00a0-\u00a03"])
def test_either_end_may_come_first(written):
    assert Domino.parse(written) == Domino(9, 3)


@pytest.mark.parametrize("written", ["", "9", "10-3", "9-3-1", "²-3", "nine"])
def test_other_text_is_unreadable(written):
    with pytest.raises(UnreadableDominoError):
        Domino.parse(written)


def test_written_dominoes_read_back():
    assert read_dominoes(write_dominoes(FULL_SET)) == FULL_SET


@pytest.mark.parametrize(
    ("players", "left_out", "hand", "passed"),
    [(3, "0-0", 18, 4), (4, "0-0 1-0 1-1", 13, 3), (5, "", 11, 2), (6, "0-0", 9, 2)],
)
def test_table_sizes(players, left_out, hand, passed):
    size = TABLE_SIZES[players]
    assert write_dominoes(sorted(set(FULL_SET) - set(size.dominoes))) == left_out
    assert (size.hand_size, size.pass_count) == (hand, passed)
