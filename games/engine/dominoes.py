"""The double-nine set, and how a domino is written."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from games.engine.errors import UnreadableDominoError

SEVENS = 7
POINTS_PER_ROUND = 25


class Domino(NamedTuple):
    """Sorts by suit, then by rank: a suit's double has its highest value."""

    suit: int
    value: int

    @classmethod
    def of(cls, one_end: int, other_end: int) -> "Domino":
        return cls(max(one_end, other_end), min(one_end, other_end))

    @classmethod
    def parse(cls, text: str) -> "Domino":
        """Read `9-3`, with either end first."""
        if known := _BY_NAME.get(text):
            return known
        if ends := _WRITTEN.fullmatch(text):
            return cls.of(int(ends[1]), int(ends[2]))
        raise UnreadableDominoError(text)

    @property
    def points(self) -> int:
        return _POINTS.get(self, 0)

    @property
    def is_seven(self) -> bool:
        return self.suit == SEVENS

    def __str__(self) -> str:
        return f"{self.suit}-{self.value}"


Dominoes = tuple[Domino, ...]

FULL_SET: Dominoes = tuple(Domino(suit, value) for suit in range(10) for value in range(suit + 1))
OPENER = Domino(6, 0)
LITTLE_SISTER = Domino(8, 7)
BIG_SISTER = Domino(9, 7)

_POINTS = {domino: 1 for domino in FULL_SET if domino.is_seven} | {LITTLE_SISTER: 8, BIG_SISTER: 9}
_BY_NAME = {str(domino): domino for domino in FULL_SET}
_WRITTEN = re.compile(r"\s*([0-9])\s*[-\u2010-\u2015\u2212]\s*([0-9])\s*")


def high_to_low(dominoes: Iterable[Domino]) -> Dominoes:
    return tuple(sorted(dominoes, reverse=True))


def points_in(dominoes: Iterable[Domino]) -> int:
    return sum(_POINTS.get(domino, 0) for domino in dominoes)


def write_dominoes(dominoes: Iterable[Domino]) -> str:
    return " ".join(map(str, dominoes))


def read_dominoes(text: str) -> Dominoes:
    """The reverse of `write_dominoes`."""
    return tuple(map(Domino.parse, text.split()))
