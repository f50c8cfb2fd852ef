from collections import Counter
from itertools import islice
from random import Random

import pytest

from games.bots.deals import deals


def shares(weights, sizes):
    count = 4000
    seen = Counter(map(tuple, islice(deals(weights, sizes, Random(1)), count)))
    return {hands: times / count for hands, times in seen.items()}


def test_a_deal_is_as_likely_as_the_product_of_its_weights():
    assert shares({1: [1, 1], 2: [2, 1], 4: [1, 0.2]}, [1, 2]) == pytest.approx(
        {(1, 6): 1 / 8, (2, 5): 2 / 8, (4, 3): 5 / 8}, abs=0.03
    )


def test_both_ways_round_a_ring_of_voids_are_dealt():
    assert shares({1: [1, 1, 0], 2: [0, 1, 1], 4: [1, 0, 1]}, [1, 1, 1]) == pytest.approx(
        {(1, 2, 4): 0.5, (4, 1, 2): 0.5}, abs=0.2
    )


def test_an_impossible_deal_is_an_error_not_a_hang():
    with pytest.raises(ValueError, match="no deal fits"):
        next(deals({1: [1, 0], 2: [1, 0]}, [1, 1], Random(1)))
