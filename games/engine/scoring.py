"""Points, the moon, and the three endings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from games.engine.dominoes import POINTS_PER_ROUND
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.tricks import Trick

STANDARD_TARGET = 77


def points_taken(tricks: Iterable[Trick], players: int) -> tuple[int, ...]:
    taken = [0] * players
    for trick in tricks:
        if points := trick.points:
            taken[trick.best.seat] += points
    return tuple(taken)


def moon_shooter(taken: Sequence[int]) -> int | None:
    return taken.index(POINTS_PER_ROUND) if POINTS_PER_ROUND in taken else None


def round_scores(taken: Sequence[int], rules: Rules = STANDARD_RULES) -> tuple[int, ...]:
    if moon_shooter(taken) is None:
        return tuple(taken)
    if rules.moon_subtracts:
        return tuple(-points for points in taken)
    return tuple(POINTS_PER_ROUND - points for points in taken)


def add_scores(totals: Sequence[int], scores: Sequence[int]) -> tuple[int, ...]:
    return tuple(total + score for total, score in zip(totals, scores, strict=True))


def winners(totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat, total in enumerate(totals) if total == min(totals))


@dataclass(frozen=True)
class Ending:
    """Exactly one of `points`, `rounds` and `time` is set."""

    points: int | None = None
    rounds: int | None = None
    time: datetime | None = None
    finish_round: bool = False

    def is_reached(
        self, totals: Sequence[int], rounds_finished: int, now: datetime | None = None
    ) -> bool:
        """Whether the game ends with the round just scored. Without `now`, time never runs out."""
        if self.points is not None:
            return max(totals) >= self.points
        if self.rounds is not None:
            return rounds_finished >= self.rounds
        return now is not None and self.time is not None and now >= self.time

    def cutoff(self, round_number: int) -> datetime | None:
        """When this round would be abandoned unscored, if ever."""
        return None if round_number == 1 or self.finish_round else self.time


STANDARD_ENDING = Ending(points=STANDARD_TARGET)
SHORT_ENDING = Ending(rounds=3)
