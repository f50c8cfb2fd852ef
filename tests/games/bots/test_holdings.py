from itertools import product

import pytest
from hypothesis import given

from games.bots import ratings
from games.bots.bits import SUITS, to_bits
from games.bots.holdings import Holding, chooser, win_chances
from tests.games.bots.rounds import open_states, view_of


@pytest.mark.parametrize(
    ("opponents", "below", "above"), [(2, 0, 0), (2, 0, 1), (3, 2, 2), (5, 3, 2)]
)
def test_win_chances_match_a_count_of_every_deal(opponents, below, above):
    every_deal = list(product(range(opponents), repeat=below + above))
    wins = sum(set(owners[below:]) <= set(owners[:below]) for owners in every_deal)

    assert win_chances(opponents)[below][above] == pytest.approx(wins / len(every_deal))


choose_slough = chooser(ratings.safe_sloughs, opponents=3)


@given(open_states)
def test_remembered_verdicts_choose_what_fresh_ratings_do(state):
    view = view_of(state)
    mine, theirs = to_bits(view.hand), to_bits(view.unseen)
    scores = {
        domino: score
        for suit in SUITS
        if mine & suit
        for score, domino in ratings.safe_sloughs(Holding(mine & suit, theirs & suit, 3))
    }

    assert scores[choose_slough(mine, theirs)] == pytest.approx(max(scores.values()), abs=0.001)
