from itertools import pairwise
from math import ceil

from hypothesis import given
from hypothesis import strategies as st

from games.web.table.drawing import row_breaks


@given(st.lists(st.integers(0, 9), min_size=1, max_size=18))
def test_a_hand_wraps_into_the_fewest_rows_of_seven(suits):
    rows = [end - start for start, end in pairwise((0, *row_breaks(sorted(suits)), len(suits)))]
    assert len(rows) == ceil(len(suits) / 7)
    assert max(rows) <= 7


def test_a_hand_wraps_between_suits_where_it_can():
    assert row_breaks([9, 9, 9, 6, 6, 6, 6, 6]) == (3,)
    assert row_breaks([9] * 8) == (4,)
