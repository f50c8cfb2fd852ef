"""Ways of playing, each quick enough to stand for a player in a playout.

A style sees its own `legal` dominoes and `theirs`, all that the other seats hold between them.
It never sees who holds what.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, lru_cache

from games.bots import ratings
from games.bots.bits import BIT, HIGHEST, SCORING, SEVENS, SISTERS, SUIT, highest, lowest
from games.bots.careful import danger
from games.bots.holdings import LONGEST_SUIT, Holding, chooser, win_chances
from games.bots.weights import WEIGHTS, Weights
from games.engine.dominoes import FULL_SET, Domino
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.sizes import TABLE_SIZES

PLAIN = ~SISTERS


@lru_cache(maxsize=32)
def _chooser(
    rating: Callable[[Holding, Weights], ratings.Scores], weights: Weights, opponents: int
) -> Callable[[int, int], int]:
    """Shared between house rules, since it remembers the holdings that it has rated."""
    return chooser(lambda holding: rating(holding, weights), opponents)


class Style(ABC):
    @abstractmethod
    def lead(self, legal: int, theirs: int) -> int: ...

    @abstractmethod
    def follow(self, legal: int, theirs: int, best: int, pot: int, after: int, winner: int) -> int:
        """Choose from two or more. `winner` has played `best`, and `after` seats play later."""

    @abstractmethod
    def slough(self, legal: int, theirs: int, winner: int) -> int: ...

    def pass_one(self, hand: int, theirs: int) -> int:
        return self.slough(hand, theirs, winner=0)

    def choose_pass(self, hand: int, theirs: int, count: int) -> int:
        passed = 0
        for _ in range(count):
            passed |= self.pass_one(hand ^ passed, theirs | passed)
        return passed


class Beginner(Style):
    """Ducks when it can, and otherwise goes by one fixed idea of which dominoes are dangerous."""

    def __init__(self, danger: Callable[[Domino], tuple[float, ...]]) -> None:
        self._safest_first = [BIT[domino] for domino in sorted(FULL_SET, key=danger)]
        self._safest_last = self._safest_first[::-1]

    def lead(self, legal: int, theirs: int) -> int:
        return next(filter(legal.__and__, self._safest_first))

    def follow(self, legal: int, theirs: int, best: int, pot: int, after: int, winner: int) -> int:
        if under := legal & (best - 1):
            return under & SISTERS or HIGHEST[under.bit_length()]
        plain = legal & PLAIN
        return plain & -plain if after else HIGHEST[plain.bit_length()]

    def slough(self, legal: int, theirs: int, winner: int) -> int:
        return next(filter(legal.__and__, self._safest_last))


BEGINNERS = (
    Beginner(danger),
    Beginner(lambda domino: (danger(domino)[0], domino.points, domino.value, domino.suit)),
    Beginner(lambda domino: (danger(domino)[0], domino.value + 2.5 * domino.points, -domino.suit)),
)


class Erratic(Style):
    """Plays anything. One `whim` makes the same choices again, so playouts compare fairly."""

    _PRIME = 1_000_003

    def __init__(self, whim: int) -> None:
        self._whim = whim

    def lead(self, legal: int, theirs: int) -> int:
        for _ in range(legal * self._whim % self._PRIME % legal.bit_count()):
            legal &= legal - 1
        return legal & -legal

    def follow(self, legal: int, theirs: int, best: int, pot: int, after: int, winner: int) -> int:
        return self.lead(legal, theirs)

    def slough(self, legal: int, theirs: int, winner: int) -> int:
        return self.lead(legal, theirs)


class Counter(Style):
    """Counts what has been played, and avoids points."""

    def __init__(
        self, players: int, rules: Rules = STANDARD_RULES, weights: Weights = WEIGHTS
    ) -> None:
        opponents = players - 1
        self._lead = _chooser(ratings.safe_leads, weights, opponents)
        self._slough = _chooser(ratings.safe_sloughs, weights, opponents)
        self._pass = _chooser(ratings.safe_passes, weights, opponents)
        self._follow = weights.groups["safe_follows"]
        self._win_chances = win_chances(opponents)
        self._void_chances = [(1 - 1 / opponents) ** count for count in range(LONGEST_SUIT)]
        self._first_trick_is_clean = rules.first_trick_is_clean
        self._held_after_first_trick = (TABLE_SIZES[players].hand_size - 1) * opponents

    def lead(self, legal: int, theirs: int) -> int:
        return self._lead(legal, theirs)

    def follow(self, legal: int, theirs: int, best: int, pot: int, after: int, winner: int) -> int:
        """Play low, unless this trick is a cheap chance to be rid of a high domino."""
        under = legal & (best - 1)
        if under & SISTERS:
            return under & SISTERS
        rivals = theirs & SUIT[best.bit_length()]
        plain = legal & PLAIN
        low = HIGHEST[under.bit_length()] if under else plain & -plain
        if after and (sister := rivals & SISTERS):
            plain &= sister - 1
        high = HIGHEST[plain.bit_length()]
        if high <= low:
            return low
        count = rivals.bit_count()
        below = (rivals & ((legal & -legal) - 1)).bit_count()
        exposed = self._win_chances[below][count - below]
        is_first_trick = theirs.bit_count() - after == self._held_after_first_trick
        w, is_safe = self._follow, is_first_trick and self._first_trick_is_clean
        urge = w["first_trick"] if is_safe else -w["void"] * after * self._void_chances[count]
        if under:
            urge += w["overtake"] + w["overtake_last"] * (not after)
            urge -= w["overtake_pot"] * pot + w["overtake_exposed"] * exposed
        else:
            urge += w["forced"] + w["forced_last"] * (not after) - w["forced_pot"] * min(pot, 3)
            urge -= exposed + w["forced_sevens"] * bool(best & SEVENS)
        return high if urge > 0 else low

    def slough(self, legal: int, theirs: int, winner: int) -> int:
        return self._slough(legal, theirs)

    def pass_one(self, hand: int, theirs: int) -> int:
        return self._pass(hand, theirs)


class Shooter(Style):
    """Goes for every point."""

    def __init__(self, players: int, weights: Weights = WEIGHTS) -> None:
        self._lead = _chooser(ratings.moon_leads, weights, players - 1)
        self._slough = _chooser(ratings.moon_sloughs, weights, players - 1)
        self._pass = _chooser(ratings.moon_passes, weights, players - 1)

    def lead(self, legal: int, theirs: int) -> int:
        return self._lead(legal, theirs)

    def follow(self, legal: int, theirs: int, best: int, pot: int, after: int, winner: int) -> int:
        over = legal & -best
        if not over:
            return lowest(legal & PLAIN)
        if not after:
            return over & SISTERS or over & -over
        top = HIGHEST[over.bit_length()]
        if top & SISTERS and (top < theirs & SUIT[top.bit_length()] or (over != top and not pot)):
            return highest(legal ^ top)
        return top

    def slough(self, legal: int, theirs: int, winner: int) -> int:
        return self._slough(legal, theirs)

    def pass_one(self, hand: int, theirs: int) -> int:
        return self._pass(hand, theirs)


class Blocker(Style):
    """Keeps its high dominoes, to see that a point goes to anyone but `threat`."""

    def __init__(self, players: int, threat: int) -> None:
        self._threat = threat
        self._counter = counter(players)
        self._shooter = shooter(players)

    def lead(self, legal: int, theirs: int) -> int:
        return self._counter.lead(legal, theirs)

    def follow(self, legal: int, theirs: int, best: int, pot: int, after: int, winner: int) -> int:
        if winner != self._threat:
            return self._counter.follow(legal, theirs, best, pot, after, winner)
        plain = legal & PLAIN
        return highest(plain) if pot and plain & -best else lowest(plain)

    def slough(self, legal: int, theirs: int, winner: int) -> int:
        if winner != self._threat and legal & SCORING:
            return highest(legal & SISTERS) or lowest(legal & SEVENS)
        return self._shooter.slough(legal, theirs, winner)


# One of each for a table, so that roles with the same style are equal.
counter = cache(Counter)
shooter = cache(Shooter)
blocker = cache(Blocker)
