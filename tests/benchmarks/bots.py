"""Seats each level against other players, on the same deals with the seats rotated.

Run it as `python -m tests.benchmarks.bots`; `--help` lists the choices.
"""

import argparse
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from games.bots.careful import careful_move
from games.bots.levels import Level
from games.bots.players import choose_move
from games.engine.rounds import RoundState
from games.engine.scoring import STANDARD_ENDING, moon_shooter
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
DEFAULT_DEALS = 20
# Levels that don't search are so quick that they can have many more deals.
QUICK_DEALS_FACTOR = 25
Z_95 = 1.96
# The highest ratio, by player, opponent and seats.
TARGETS = {(Level.HARD, BASELINE, 4): 0.55}


class Result(NamedTuple):
    """One deal, averaged over its rotations."""

    own: float
    others: float
    moons: float
    seconds: list[float]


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


def play_deal(player, opponent, players, number):
    """The deal's number also picks the direction of the pass."""
    size = TABLE_SIZES[players]
    shuffled = Random(f"{players} {number}").sample(size.dominoes, len(size.dominoes))
    start = RoundState.start(number % players + 1, size.deal(shuffled))
    own, others, moons, seconds = [], [], [], []
    for seat in range(players):
        seated = [PLAYERS[player if each == seat else opponent] for each in range(players)]
        state, times = play_round(start, seated, f"{number} {seat}", seat)
        own.append(state.scores[seat])
        others.append((sum(state.scores) - state.scores[seat]) / (players - 1))
        moons.append(moon_shooter(state.taken) == seat)
        seconds += times
    return Result(fmean(own), fmean(others), fmean(moons), seconds)


def margin(values):
    """Half of the 95% interval of a mean. Rotations of a deal are alike, so a deal is one value."""
    freedom = len(values) - 1
    student = Z_95 + (Z_95**3 + Z_95) / (4 * freedom) + 3 / freedom**2
    return student * stdev(values) / sqrt(len(values))


HEADING = (
    "| Seats | Player | Against | Rounds | Points a round | Theirs | Ratio | Moons | ms a move |\n"
    "|---|---|---|---|---|---|---|---|---|"
)


def points_ratio(results):
    return fmean(each.own for each in results) / fmean(each.others for each in results)


def row(player, opponent, players, results):
    own, others = [each.own for each in results], [each.others for each in results]
    ratio = points_ratio(results)
    ratio_margin = margin([each.own - ratio * each.others for each in results]) / fmean(others)
    seconds = [move for each in results for move in each.seconds]
    cells = (
        players,
        player,
        opponent,
        len(results) * players,
        f"{fmean(own):.2f} ± {margin(own):.2f}",
        f"{fmean(others):.2f} ± {margin(others):.2f}",
        f"{ratio:.2f} ± {ratio_margin:.2f}",
        f"{fmean(each.moons for each in results):.0%}",
        f"{1000 * fmean(seconds):.2f} (at most {1000 * max(seconds):.0f})",
    )
    return f"| {' | '.join(map(str, cells))} |"


def matches(arguments):
    if arguments.against:
        return [(level, opponent) for level in arguments.levels for opponent in arguments.against]
    # Easy is the careful beginner, so medium's match with the level below is already here.
    ladder = [(level, below) for below, level in pairwise(Level) if below != Level.EASY]
    every = [*((level, BASELINE) for level in Level), *ladder]
    return [(level, opponent) for level, opponent in every if level in arguments.levels]


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--deals", type=int, default=DEFAULT_DEALS, help="deals a match for the hard level")
    add("--players", type=int, nargs="+", choices=TABLE_SIZES, default=list(TABLE_SIZES))
    add("--levels", nargs="+", choices=list(map(str, Level)), default=list(Level))
    add("--against", nargs="+", choices=PLAYERS, help="default: beginners, and the level below")
    add("--jobs", type=int, default=os.cpu_count(), help="processes to use")
    arguments = parser.parse_args()
    if arguments.deals < 2 or arguments.jobs < 1:
        parser.error("it takes at least 2 deals and 1 job")
    return arguments


def main():
    arguments = read_arguments()
    print("Points with 95% intervals. Times are CPU time, for moves with a choice.\n")
    print(HEADING, flush=True)
    missed = []
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for players in arguments.players:
            for player, opponent in matches(arguments):
                is_slow = {player, opponent} & {Level.HARD, "sampler"}
                deals = arguments.deals * (1 if is_slow else QUICK_DEALS_FACTOR)
                results = list(
                    pool.map(partial(play_deal, player, opponent, players), range(deals))
                )
                print(row(player, opponent, players, results), flush=True)
                if points_ratio(results) > (most := TARGETS.get((player, opponent, players), inf)):
                    missed.append(f"Missed: a ratio of at most {most} for {player}.")
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
