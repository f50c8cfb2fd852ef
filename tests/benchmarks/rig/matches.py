"""Seeded rounds between computer players, and the intervals of what they score."""

import time
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.bots.careful import careful_move
from games.bots.levels import Level
from games.bots.players import choose_move
from games.engine.rounds import RoundState
from games.engine.scoring import STANDARD_ENDING
from games.engine.sizes import TABLE_SIZES
from games.engine.views import seat_view
from tests.benchmarks.opponents import STRANGERS

BASELINE = "beginner"
PLAYERS = {
    BASELINE: lambda view, seed: careful_move(view),
    **{
        str(level): lambda view, seed, level=level: choose_move(view, level, seed)
        for level in Level
    },
    **STRANGERS,
}
Z_95 = 1.96


def numbered_deal(players, number, round_number=None):
    """Unless the round is given, the deal's number also picks the direction of the pass."""
    size = TABLE_SIZES[players]
    shuffled = Random(f"{players} {number}").sample(size.dominoes, len(size.dominoes))
    return RoundState.start(round_number or number % players + 1, size.deal(shuffled))


def play_round(state, seated, seed, timed_seat):
    """Also gives the CPU time of each move in which `timed_seat` had a choice."""
    random, seconds, totals = Random(seed), [], (0,) * len(seated)
    while not state.is_over:
        seat = state.awaited[0]
        view = seat_view(state, seat, totals, STANDARD_ENDING)
        start = time.process_time()
        move = seated[seat](view, random.getrandbits(32))
        if seat == timed_seat and len(view.legal) != 1 and view.points_left:
            seconds.append(time.process_time() - start)
        state = state.move(seat, move)
    return state, seconds


def margin(values):
    """Half of the 95% interval of a mean. Rotations of a deal are alike, so a deal is one value."""
    freedom = len(values) - 1
    student = Z_95 + (Z_95**3 + Z_95) / (4 * freedom) + 3 / freedom**2
    return student * stdev(values) / sqrt(len(values))


def interval(values):
    return f"{fmean(values):.2f} ± {margin(values):.2f}"
