"""Sets of dominoes as integers, one bit each. Within a suit, a higher bit beats a lower."""

from collections.abc import Iterable, Iterator

from games.engine import dominoes
from games.engine.dominoes import FULL_SET, Domino, Dominoes

BIT = {domino: 1 << index for index, domino in enumerate(FULL_SET)}


def to_bits(chosen: Iterable[Domino]) -> int:
    return sum(BIT[domino] for domino in chosen)


def to_dominoes(bits: int) -> Dominoes:
    """High to low, like a hand."""
    return tuple(domino for domino in reversed(FULL_SET) if bits & BIT[domino])


def singles(bits: int) -> Iterator[int]:
    """Each domino of the set, low to high."""
    while bits:
        single = bits & -bits
        yield single
        bits ^= single


def lowest(bits: int) -> int:
    return bits & -bits


def highest(bits: int) -> int:
    return HIGHEST[bits.bit_length()]


SUITS = tuple(to_bits(domino for domino in FULL_SET if domino.suit == suit) for suit in range(10))
SEVENS = SUITS[dominoes.SEVENS]
SISTERS = to_bits([dominoes.LITTLE_SISTER, dominoes.BIG_SISTER])
SCORING = SEVENS | SISTERS
OPENER = BIT[dominoes.OPENER]

# Each is indexed by a set's `bit_length()`, and describes the highest domino in the set.
HIGHEST = (0, *BIT.values())
POINTS = (0, *(domino.points for domino in FULL_SET))
SUIT = (0, *(SUITS[domino.suit] for domino in FULL_SET))
