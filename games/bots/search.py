"""The strongest player: it plays each option out in many guessed worlds, and keeps the best."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import ceil, log2, sqrt
from operator import mul, sub
from typing import NamedTuple

from games.bots.bits import to_dominoes
from games.bots.options import Option, ordinary_options, pass_options, play_options
from games.bots.outcomes import worth
from games.bots.trials import Taken, Trials
from games.engine.dominoes import Dominoes
from games.engine.views import SeatView

WORK = 200_000
"""The most work in one move, counted in plays of a playout."""
WORLD_COST = 0.8
"""Guessing a world costs about this many playouts."""
PASS_COST = 1.3
"""A pass's playouts cost more, since the others must pass too."""
MOST_WORLDS_A_STAGE = 1000

FIRST_LOOK = 96
"""Worlds before any option is judged. With fewer, rare disasters are too often unseen."""
NEXT_LOOK = 32
CLEAR_BY = 2.0
"""An option is out once it trails the leader by this many standard errors."""
NOT_WORTH_FINDING = 0.1
"""It is also out once it is that sure to be no more than this much better."""


class Gap(NamedTuple):
    """How far one series of values is above another, from the same worlds."""

    mean: float
    error: float

    @classmethod
    def between(cls, one: Sequence[float], other: Sequence[float]) -> "Gap":
        gaps = list(map(sub, one, other))
        mean = sum(gaps) / len(gaps)
        variance = max(0, sum(map(mul, gaps, gaps)) / len(gaps) - mean * mean)
        return cls(mean, sqrt(variance / len(gaps)))


def search_move(view: SeatView, seed: int, work: int = WORK, stops_early: bool = True) -> Dominoes:
    options = pass_options(view) if view.is_passing else play_options(view)
    return to_dominoes(best_option(view, options, seed, work, stops_early).dominoes)


def careful_search_move(view: SeatView, seed: int, work: int = WORK) -> Dominoes:
    """The best move to hand back to an ordinary player. It starts no moon."""
    return to_dominoes(best_option(view, ordinary_options(view), seed, work).dominoes)


def best_option(
    view: SeatView, options: list[Option], seed: int, work: int = WORK, stops_early: bool = True
) -> Option:
    """Successive halving: each stage gets equal work, and drops the worse half of the options.

    An option that is clearly beaten goes at once, and a stage ends when its half has gone.
    """
    if _is_one_move(options):
        return options[0]
    race = _Race(view, options, seed)
    playouts = work / (len(view.unseen) + len(view.hand)) / (PASS_COST if view.is_passing else 1)
    a_stage, field = playouts / ceil(log2(len(options))), len(options)
    while not _is_one_move(race.options):
        left = min(ceil(a_stage / (field + WORLD_COST)), MOST_WORLDS_A_STAGE)
        field = ceil(field / 2)
        while left and len(race.options) > field and not _is_one_move(race.options):
            look = max(FIRST_LOOK - race.worlds, NEXT_LOOK)
            count = min(left, look) if stops_early else left
            race.run(count)
            left -= count
            if stops_early and race.worlds >= FIRST_LOOK:
                race.drop_the_beaten()
        del race.options[field:]
    return race.options[0]


def _is_one_move(options: list[Option]) -> bool:
    return len({option.dominoes for option in options}) == 1


class _Race:
    """The options that are still in, best first, and what each was worth in every world."""

    def __init__(self, view: SeatView, options: list[Option], seed: int) -> None:
        self.options = list(options)
        self.worlds = 0
        self._trials = Trials(view, seed)
        self._worth: Callable[[Taken, bool], float] = cache(partial(worth, view))
        self._values: dict[Option, list[float]] = {option: [] for option in options}

    def run(self, count: int) -> None:
        series = [self._values[option] for option in self.options]
        for outcomes in self._trials.run(self.options, count):
            for option, values, taken in zip(self.options, series, outcomes, strict=True):
                values.append(self._worth(taken, option.role is not None) + option.bias)
        self.worlds += count
        self.options.sort(key=lambda option: sum(self._values[option]), reverse=True)

    def drop_the_beaten(self) -> None:
        leader = self._values[self.options[0]]
        gaps = {option: Gap.between(leader, self._values[option]) for option in self.options[1:]}
        self.options[1:] = [
            option
            for option, gap in gaps.items()
            if gap.mean + NOT_WORTH_FINDING < CLEAR_BY * gap.error
        ]
