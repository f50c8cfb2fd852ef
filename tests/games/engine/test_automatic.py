from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.automatic import choices_are_alike, is_formality
from games.engine.scoring import STANDARD_ENDING
from games.engine.sizes import TABLE_SIZES
from games.engine.views import seat_view
from tests.helpers import EVERY_MIX, random_round, rigged_round

TRICKS_TO_SEARCH = {3: 4, 4: 3, 5: 3, 6: 2}


def view_to_play(state):
    return seat_view(state, state.turn, (0,) * len(state.deal), STANDARD_ENDING)


def futures():
    """A function from a position to its whole game tree, with only the scores at its leaves."""

    @cache
    def tree(state):
        if state.is_over:
            return state.scores
        return frozenset(tree(state.play(state.turn, domino)) for domino in state.legal_plays())

    return tree


def leaves(tree):
    return set().union(*map(leaves, tree)) if isinstance(tree, frozenset) else {tree}


@settings(max_examples=60)
@given(st.sampled_from(list(TABLE_SIZES)), st.integers(0, 10**6), st.sampled_from(EVERY_MIX))
def test_automatic_plays_never_change_what_anyone_could_have_scored(players, seed, rules):
    size, tree = TABLE_SIZES[players], futures()
    first = (size.hand_size - TRICKS_TO_SEARCH[players]) * players
    for plays in range(first, len(size.dominoes)):
        state = random_round(players, seed, plays, rules=rules)
        view = view_to_play(state)
        after = [state.play(state.turn, domino) for domino in view.legal]
        if is_formality(view):
            assert len(leaves(tree(state))) == 1
        elif choices_are_alike(view):
            assert len({tree(each) for each in after}) == 1


@pytest.mark.parametrize(
    ("sixes", "plays", "alike"),
    [
        (("6-0", "6-3", "6-1 6-2 6-4", "6-5 6-6"), "6-0", True),
        (("6-0", "6-3 6-2", "6-1 6-4", "6-5 6-6"), "6-0", True),
        (("6-0", "6-3 6-1", "6-2 6-4", "6-5 6-6"), "6-0", False),
        (("6-0", "6-2", "6-3 6-1", "6-4 6-5 6-6"), "6-0 6-2", False),
    ],
    ids=["only one", "neighbours", "one between in a hand", "one between in the trick"],
)
def test_when_choices_are_alike(sixes, plays, alike):
    assert choices_are_alike(view_to_play(rigged_round(*sixes, plays=plays))) == alike


def test_a_domino_gone_in_an_earlier_trick_parts_nothing():
    state = rigged_round("6-0 6-2 6-4", "6-3", "6-6 6-1", "6-5", plays="6-0 6-3 6-6 6-5 6-1")
    state = state.play(3, state.hands[3][-1])
    assert list(map(str, view_to_play(state).legal)) == ["6-4", "6-2"]
    assert choices_are_alike(view_to_play(state))


def test_a_sister_is_never_alike_its_neighbour():
    nines = "9-9 9-8 9-5 9-4 9-3 9-2 9-1 9-0"
    state = rigged_round(f"6-6 {nines}", "6-0 9-7 9-6", "6-2", "6-1", plays="6-0 6-2 6-1 6-6 9-0")
    assert len(view_to_play(state).legal) == 2
    assert not choices_are_alike(view_to_play(state))
