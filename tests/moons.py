"""A round in which Player 1 takes every trick."""

from tests.helpers import rigged_round


def moon_round(plays=None):
    state = rigged_round("6-6 9-9 9-8 9-7 8-8 8-7 7-7 7-6 7-5 7-4 7-3 7-2 7-1", "6-0")
    while not state.is_over and state.play_count != plays:
        state = state.play(state.turn, max(state.legal_plays()))
    return state


MOON = moon_round()
