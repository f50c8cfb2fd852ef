"""One trick, and what may be played to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.dominoes import OPENER, Domino, Dominoes, points_in
from games.engine.errors import Reason
from games.engine.rules import STANDARD_RULES, Rules


class Play(NamedTuple):
    seat: int
    domino: Domino


@dataclass(frozen=True)
class Trick:
    number: int
    plays: tuple[Play, ...] = ()

    @property
    def dominoes(self) -> Dominoes:
        return tuple(play.domino for play in self.plays)

    @property
    def led_suit(self) -> int | None:
        return self.plays[0].domino.suit if self.plays else None

    @property
    def best(self) -> Play:
        """The play that takes the trick, or would if it ended now. There must be a lead."""
        best = self.plays[0]
        for play in self.plays:
            if play.domino.suit == best.domino.suit and play.domino > best.domino:
                best = play
        return best

    @property
    def points(self) -> int:
        return points_in(self.dominoes)


def _restrictions(
    trick: Trick, sevens_broken: bool, rules: Rules
) -> Iterator[tuple[Reason, Callable[[Domino], bool]]]:
    if trick.plays:
        led_suit = trick.led_suit
        yield Reason.MUST_FOLLOW_SUIT, lambda domino: domino.suit == led_suit
        if trick.number == 1 and rules.first_trick_is_clean:
            yield Reason.NO_POINTS_ON_FIRST_TRICK, lambda domino: not domino.points
    elif trick.number == 1:
        yield Reason.MUST_LEAD_OPENER, lambda domino: domino == OPENER
    elif not sevens_broken:
        yield Reason.SEVENS_NOT_BROKEN, lambda domino: not domino.is_seven


def barred_plays(
    hand: Dominoes, trick: Trick, sevens_broken: bool, rules: Rules = STANDARD_RULES
) -> dict[Domino, Reason]:
    """The dominoes of `hand` that may not be played, each with its reason.

    Restrictions apply in order, and one that would leave nothing to play is waived.
    """
    barred: dict[Domino, Reason] = {}
    for reason, allows in _restrictions(trick, sevens_broken, rules):
        refused = [domino for domino in hand if domino not in barred and not allows(domino)]
        if len(barred) + len(refused) < len(hand):
            barred.update(dict.fromkeys(refused, reason))
    return barred


def legal_plays(
    hand: Dominoes, trick: Trick, sevens_broken: bool, rules: Rules = STANDARD_RULES
) -> Dominoes:
    barred = barred_plays(hand, trick, sevens_broken, rules)
    return tuple(domino for domino in hand if domino not in barred)
