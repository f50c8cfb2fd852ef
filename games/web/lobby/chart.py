"""The race to the target, as coordinates for lobby/chart.html."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from games.engine.dominoes import POINTS_PER_ROUND
from games.selectors.summaries import GameSummary, Player, ScoreLine

LEFT, RIGHT, TOP, BOTTOM = 34, 348, 14, 204
MOST_MARKS = 12
MOST_LEVELS = 6
FINE_STEP = 5


class Tick(NamedTuple):
    label: int
    at: int


@dataclass(frozen=True)
class Line:
    player: Player
    points: tuple[tuple[int, int], ...]
    marks: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Chart:
    lines: tuple[Line, ...]
    rounds: tuple[Tick, ...]
    levels: tuple[Tick, ...]
    target: Tick | None
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def _coarse_step(span: int) -> int:
    return POINTS_PER_ROUND * ceil(span / (MOST_LEVELS * POINTS_PER_ROUND))


def race_chart(game: GameSummary, sheet: Sequence[ScoreLine]) -> Chart | None:
    if not sheet:
        return None
    target = game.ending.points
    # A total can fall, and go below zero, where a moon subtracts.
    totals = [total for each in sheet for total in each.totals]
    lowest, highest = min(*totals, 0), max(*totals, target or 0)
    span = highest - lowest
    level_step = FINE_STEP if span <= MOST_LEVELS * FINE_STEP else _coarse_step(span)
    # A game in play is drawn with room for the next round.
    last_round = len(sheet) + (not game.is_finished)
    round_step = ceil(last_round / MOST_MARKS)

    def x(number: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * number / last_round)

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - lowest) / (span * 1.04))

    def line(player: Player) -> Line:
        points = tuple((x(each.number), y(each.totals[player.position])) for each in sheet)
        return Line(player, ((x(0), y(0)), *points), marks=points[::-round_step])

    return Chart(
        lines=tuple(map(line, game.players)),
        rounds=tuple(Tick(n, x(n)) for n in range(round_step, last_round + 1, round_step)),
        levels=tuple(
            Tick(level, y(level))
            for level in range(ceil(lowest / level_step) * level_step, highest + 1, level_step)
            if not target or abs(y(level) - y(target)) > 12
        ),
        target=Tick(target, y(target)) if target else None,
    )
