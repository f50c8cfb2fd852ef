from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.beliefs import worlds
from games.bots.bits import to_dominoes
from games.bots.levels import Level
from games.bots.players import choose_move
from games.bots.search import careful_search_move, search_move
from games.engine.dominoes import write_dominoes
from tests.games.bots.rounds import open_states, redealt, view_of, written_round

LITTLE_WORK = 1000


@given(open_states, st.integers())
def test_every_level_makes_a_legal_move(state, seed):
    view = view_of(state)
    moves = [choose_move(view, level, seed) for level in (Level.EASY, Level.MEDIUM)]
    moves += [search(view, seed, LITTLE_WORK) for search in (search_move, careful_search_move)]
    for move in moves:
        assert state.move(view.seat, move) != state


@settings(max_examples=25)
@given(open_states, st.integers())
def test_moving_the_hidden_dominoes_never_changes_the_move(state, seed):
    move = search_move(view_of(state), seed, LITTLE_WORK)
    for world in islice(worlds(view_of(state), Random(seed)), 2):
        other = redealt(state, list(map(to_dominoes, world.hands)))
        assert search_move(view_of(other), seed, LITTLE_WORK) == move


# Seats 0 and 3 have points, so the moon is off, and seat 3 is to lead.
HANDS = ["6-0 2-2 9-0 9-3 9-4", "6-1 7-0 7-1 9-1 9-5", "6-2 2-0 9-6 9-7", "6-6 2-1 9-2 9-8 9-9 3-3"]
HANDS[0] += " 3-0 3-1"
HANDS[2] += " 3-2"
MOON_OFF = "6-0 6-1 6-2 6-6  2-1 2-2 7-0 2-0  3-0 7-1 3-2 3-3"


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("trick", "expected"), [("9-2 9-0 9-1", "9-6"), ("9-9 9-0 9-1", "9-7")])
def test_the_big_sister_goes_on_another_seats_trick_and_not_its_own(level, trick, expected):
    view = view_of(written_round(HANDS, f"{MOON_OFF} {trick}"))

    assert write_dominoes(choose_move(view, level, seed=0)) == expected
