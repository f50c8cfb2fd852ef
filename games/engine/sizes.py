"""What changes with the number of players."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.engine.dominoes import FULL_SET, Domino, Dominoes, high_to_low
from games.engine.rules import STANDARD_RULES, Passing, Rules


@dataclass(frozen=True)
class TableSize:
    players: int
    left_out: Dominoes
    pass_count: int

    @cached_property
    def dominoes(self) -> Dominoes:
        return tuple(domino for domino in FULL_SET if domino not in self.left_out)

    @cached_property
    def hand_size(self) -> int:
        return len(self.dominoes) // self.players

    def deal(self, shuffled: Sequence[Domino]) -> tuple[Dominoes, ...]:
        return tuple(high_to_low(shuffled[seat :: self.players]) for seat in range(self.players))

    def pass_distance(self, round_number: int, rules: Rules = STANDARD_RULES) -> int:
        """How many seats to the left this round's pass goes; 0 is a round with no pass."""
        rotated = (rules.first_round + round_number - 1) % self.players
        distances = {Passing.ROTATE: rotated, Passing.LEFT: 1, Passing.NONE: 0}
        return distances[rules.passing]


TABLE_SIZES = {
    3: TableSize(3, left_out=(Domino(0, 0),), pass_count=4),
    4: TableSize(4, left_out=(Domino(0, 0), Domino(1, 0), Domino(1, 1)), pass_count=3),
    5: TableSize(5, left_out=(), pass_count=2),
    6: TableSize(6, left_out=(Domino(0, 0),), pass_count=2),
}
MIN_PLAYERS = min(TABLE_SIZES)
MAX_PLAYERS = max(TABLE_SIZES)
