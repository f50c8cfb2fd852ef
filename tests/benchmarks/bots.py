"""Seats each level against other players, on the same deals with the seats rotated.

Its other parts measure the search's early stop, the stand-in's pass and the review.
Run it as `python -m tests.benchmarks.bots`; `--help` lists the choices.
"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from math import inf
from statistics import fmean
from typing import NamedTuple

from games.bots.levels import Level
from games.engine.scoring import moon_shooter
from games.engine.sizes import TABLE_SIZES
from tests.benchmarks.opponents import STRANGERS
from tests.benchmarks.rig.bot_targets import early_stop, planted_blunders, stand_in_pass
from tests.benchmarks.rig.matches import (
    BASELINE,
    PLAYERS,
    interval,
    margin,
    numbered_deal,
    play_round,
)

DEFAULT_DEALS = 20
# Levels that don't search are so quick that they can have many more deals.
QUICK_DEALS_FACTOR = 25
STRANGERS_SEATS = 4
# The highest ratio, by player, opponent and seats.
TARGETS = {(Level.HARD, BASELINE, 4): 0.55}
OTHER_PARTS = {"early-stop": early_stop, "stand-in": stand_in_pass, "review": planted_blunders}
PARTS = ["matches", *OTHER_PARTS]


class Result(NamedTuple):
    """One deal, averaged over its rotations."""

    own: float
    others: float
    moons: float
    seconds: list[float]


def play_deal(player, opponent, players, number):
    start = numbered_deal(players, number)
    own, others, moons, seconds = [], [], [], []
    for seat in range(players):
        seated = [PLAYERS[player if each == seat else opponent] for each in range(players)]
        state, times = play_round(start, seated, f"{number} {seat}", seat)
        own.append(state.scores[seat])
        others.append((sum(state.scores) - state.scores[seat]) / (players - 1))
        moons.append(moon_shooter(state.taken) == seat)
        seconds += times
    return Result(fmean(own), fmean(others), fmean(moons), seconds)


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
        interval(own),
        interval(others),
        f"{ratio:.2f} ± {ratio_margin:.2f}",
        f"{fmean(each.moons for each in results):.0%}",
        f"{1000 * fmean(seconds):.2f} (at most {1000 * max(seconds):.0f})",
    )
    return f"| {' | '.join(map(str, cells))} |"


def matches(arguments, players):
    if arguments.against:
        return [(level, opponent) for level in arguments.levels for opponent in arguments.against]
    # Easy is the careful beginner, so medium's match with the level below is already here.
    ladder = [(level, below) for below, level in pairwise(Level) if below != Level.EASY]
    every = [*((level, BASELINE) for level in Level), *ladder]
    if players == STRANGERS_SEATS:
        every += [(Level.HARD, stranger) for stranger in STRANGERS]
    return [(level, opponent) for level, opponent in every if level in arguments.levels]


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=PARTS)
    add("--deals", type=int, default=DEFAULT_DEALS, help="deals a match for the hard level")
    add("--players", type=int, nargs="+", choices=TABLE_SIZES, default=list(TABLE_SIZES))
    add("--levels", nargs="+", choices=list(map(str, Level)), default=list(Level))
    add(
        "--against",
        nargs="+",
        choices=PLAYERS,
        help="default: beginners, the level below, strangers",
    )
    add("--jobs", type=int, default=os.cpu_count(), help="processes to use")
    arguments = parser.parse_args()
    if arguments.deals < 2 or arguments.jobs < 1:
        parser.error("it takes at least 2 deals and 1 job")
    return arguments


def strength(arguments, pool):
    print(f"\n{HEADING}", flush=True)
    for players in arguments.players:
        for player, opponent in matches(arguments, players):
            is_slow = {player, opponent} & {Level.HARD, "sampler"}
            deals = arguments.deals * (1 if is_slow else QUICK_DEALS_FACTOR)
            results = list(pool.map(partial(play_deal, player, opponent, players), range(deals)))
            print(row(player, opponent, players, results), flush=True)
            if points_ratio(results) > (most := TARGETS.get((player, opponent, players), inf)):
                yield f"a ratio of at most {most} for {player}"


def main():
    arguments = read_arguments()
    parts = {"matches": partial(strength, arguments), **OTHER_PARTS}
    print("Points with 95% intervals. Times are CPU time, for moves with a choice.")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        missed = [f"Missed: {miss}." for name in arguments.parts for miss in parts[name](pool)]
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
