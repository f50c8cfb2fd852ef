"""Play safe for me: a standing habit that never takes a trick, and asks wherever it might."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Domino, Dominoes
from games.engine.plans import Plan
from games.engine.views import SeatView


class Ask(Enum):
    """Why the habit leaves a turn to the player."""

    PASS = auto()
    MOON = auto()
    LEAD = auto()
    PLANNED = auto()
    NOTHING_LOWER = auto()


def danger(domino: Domino) -> tuple[int, float, int]:
    """Sorts the sisters last, before them what can catch one, and the rest by height in suit."""
    sisters = (LITTLE_SISTER, BIG_SISTER)
    catches_sister = any(domino.suit == sister.suit and domino > sister for sister in sisters)
    rank = domino.points if domino in sisters else int(catches_sister)
    return rank, (domino.value + 1 + domino.points) / (domino.suit + 1), domino.suit


def drop_order(hand: Iterable[Domino]) -> Dominoes:
    """The sisters, what can catch one, the 7s, and the rest by height in suit.

    It depends on nothing that happens in the round, so an order once shown stays true.
    """
    return tuple(sorted(hand, key=_drop_rank, reverse=True))


@cache
def _drop_rank(domino: Domino) -> tuple[int, int, tuple[int, float, int]]:
    return danger(domino)[0], domino.points, danger(domino)


def safe_play(view: SeatView, plan: Plan) -> Domino | Ask:
    """On this seat's turn: the first in the drop order that is legal and can't take the trick."""
    if view.is_passing:
        return Ask.PASS
    if view.moon_threat is not None:
        return Ask.MOON
    if not view.trick.plays:
        return Ask.LEAD
    if any(order.domino for order in plan.orders(view)):
        return Ask.PLANNED
    best = view.trick.best.domino
    losing = (tile for tile in drop_order(view.legal) if tile.suit != best.suit or tile < best)
    return next(losing, Ask.NOTHING_LOWER)
