"""Judging one suit of a hand against what the others hold of it."""

from array import array
from collections.abc import Callable, Iterable
from functools import cache

from games.bots.bits import HIGHEST, SISTERS, SUITS, highest, lowest
from games.engine.dominoes import FULL_SET

LONGEST_SUIT = max(suit.bit_count() for suit in SUITS)


@cache
def win_chances(opponents: int) -> tuple[tuple[float, ...], ...]:
    """`[below][above]`: the chance that a lead wins if the others duck whenever they can.

    It wins when each of the `above` dominoes lies with somebody who also has one `below`.
    """
    rows = []
    chance_that_so_many_can_duck = {0: 1.0}
    for _ in range(LONGEST_SUIT):
        known = chance_that_so_many_can_duck
        rows.append(
            tuple(
                sum(chance * (able / opponents) ** above for able, chance in known.items())
                for above in range(LONGEST_SUIT)
            )
        )
        chance_that_so_many_can_duck = {
            able: known.get(able, 0) * able / opponents
            + known.get(able - 1, 0) * (opponents - able + 1) / opponents
            for able in range(opponents + 1)
        }
    return tuple(rows)


class Holding:
    """One suit: the dominoes of it that are `mine`, and those that are `theirs`."""

    def __init__(self, mine: int, theirs: int, opponents: int) -> None:
        self.mine = mine
        self.theirs = theirs
        self.length = mine.bit_count()
        self.my_sister = mine & SISTERS
        self.their_sister = theirs & SISTERS
        self.void_chance = (1 - 1 / opponents) ** theirs.bit_count()
        self._win_chances = win_chances(opponents)

    def win_chance(self, domino: int) -> float:
        below = (self.theirs & (domino - 1)).bit_count()
        return self._win_chances[below][self.theirs.bit_count() - below]

    def catches_sister(self, domino: int) -> bool:
        return 0 < self.their_sister < domino

    @property
    def ends(self) -> set[int]:
        """The lowest, the highest and the sister: a domino between them is seldom better."""
        plain = self.mine ^ self.my_sister
        return {lowest(plain), highest(plain), self.my_sister} - {0}


Rating = Callable[[Holding], Iterable[tuple[float, int]]]
"""Scores the dominoes of a holding that are worth considering. The highest score is chosen."""

# A holding is a number in base 3, with a digit for each domino: gone, mine or theirs.
_MINE = tuple(int(f"{bits:b}", 3) for bits in range(1 << LONGEST_SUIT))
_THEIRS = tuple(2 * digits for digits in _MINE)
_DOMINO_BITS = 6
_DOMINO_MASK = (1 << _DOMINO_BITS) - 1
_SCORE_STEPS = 1000
_SCORE_FLOOR = -1000


def chooser(rating: Rating, opponents: int) -> Callable[[int, int], int]:
    """A function from my dominoes and theirs to the one of mine that `rating` likes best.

    It rates each holding once and keeps the verdict, score and domino packed in one integer.
    This is the hottest code in a playout.
    """
    verdicts = [array("i", [0]) * 3 ** suit.bit_count() for suit in SUITS]
    suits = []
    for domino in FULL_SET:
        shift = lowest(SUITS[domino.suit]).bit_length() - 1
        suits.append((shift, SUITS[domino.suit] >> shift, (1 << shift) - 1, verdicts[domino.suit]))

    def judge(mine: int, theirs: int) -> int:
        score, domino = max(rating(Holding(mine, theirs, opponents)))
        return round((score - _SCORE_FLOOR) * _SCORE_STEPS) << _DOMINO_BITS | domino.bit_length()

    def choose(mine: int, theirs: int) -> int:
        best = 0
        while mine:
            shift, suit, lower_suits, known = suits[mine.bit_length() - 1]
            holding = _MINE[mine >> shift] + _THEIRS[theirs >> shift & suit]
            verdict = known[holding]
            if not verdict:
                verdict = known[holding] = judge(mine & ~lower_suits, theirs & suit << shift)
            if verdict > best:
                best = verdict
            mine &= lower_suits
        return HIGHEST[best & _DOMINO_MASK]

    return choose
