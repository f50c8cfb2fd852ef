from itertools import islice
from random import Random

from hypothesis import given

from games.bots.beliefs import read_seat, worlds
from games.bots.bits import BIT, SCORING, SEVENS, to_bits, to_dominoes
from games.engine.dominoes import BIG_SISTER, Domino
from tests.games.bots.rounds import open_states, redealt, view_of, written_round

SEVENS_WRITTEN = "7-0 7-1 7-2 7-3 7-4 7-5 7-6 7-7"


def possible(view, seat):
    return sum(domino for domino, weight in read_seat(view, seat).weights.items() if weight)


@given(open_states)
def test_every_guess_replays_in_the_engine_to_the_same_view(state):
    view = view_of(state)
    for world in islice(worlds(view, Random(0)), 0, 40, 13):
        assert view_of(redealt(state, list(map(to_dominoes, world.hands)))) == view


@given(open_states)
def test_the_truth_is_never_ruled_out(state):
    view = view_of(state)
    for seat, hand in enumerate(state.hands):
        if seat != view.seat:
            assert to_bits(hand) & ~possible(view, seat) == 0


def test_a_point_sloughed_on_the_first_trick_shows_a_hand_of_nothing_else():
    state = written_round(["6-0", f"{SEVENS_WRITTEN} 8-7", "", "", "", ""], "6-0 7-0")

    assert possible(view_of(state), 1) == SCORING ^ BIT[Domino(7, 0)]


def test_a_seven_led_before_they_are_broken_shows_a_hand_of_sevens():
    hands = ["6-0", "6-1", "6-2", "6-3", "6-4", f"6-6 {SEVENS_WRITTEN}"]
    state = written_round(hands, "6-0 6-1 6-2 6-3 6-4 6-6 7-0")

    assert possible(view_of(state), 5) == SEVENS ^ BIT[Domino(7, 0)]


def test_a_seat_that_could_have_dropped_the_big_sister_is_less_likely_to_hold_her():
    hands = ["6-0 9-0", "6-6 9-9", "6-1 9-1", "6-2 9-2 9-3"]
    view = view_of(written_round(hands, "6-0 6-6 6-1 6-2 9-9 9-1 9-2"))
    weights = read_seat(view, 2).weights

    assert 0 < weights[BIT[BIG_SISTER]] < 0.7 * weights[BIT[Domino(5, 2)]]
