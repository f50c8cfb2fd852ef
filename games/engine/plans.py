"""What a player asks to have played for them later in the round."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from games.engine.dominoes import Domino, Dominoes
from games.engine.errors import Reason
from games.engine.tricks import barred_plays
from games.engine.views import SeatView

MOST_LEADS = 2


class Hold(Enum):
    """Why an order that breaks no rule is not carried out."""

    MOON_THREAT = auto()
    NOTHING_LOWER = auto()


class Order(NamedTuple):
    domino: Domino | None
    obstacle: Reason | Hold | None


@dataclass(frozen=True)
class Plan:
    """`queued` is for trick `queued_trick` alone. `follows` has at most one domino a suit."""

    queued: Domino | None = None
    queued_trick: int = 0
    lead: Domino | None = None
    follows: Dominoes = ()
    sloughs: Dominoes = ()
    duck: bool = False
    next_lead: Domino | None = None

    def __bool__(self) -> bool:
        return bool(self.dominoes or self.duck)

    @property
    def dominoes(self) -> Dominoes:
        return tuple(filter(None, (self.queued, *self.leads, *self.follows, *self.sloughs)))

    @property
    def leads(self) -> Dominoes:
        return tuple(filter(None, (self.lead, self.next_lead)))

    def leading(self, leads: Iterable[Domino]) -> "Plan":
        """This plan with the first `MOST_LEADS` of `leads` in place of its own."""
        lead, next_lead, *_ = (*dict.fromkeys(leads), None, None)
        return replace(self, lead=lead, next_lead=next_lead)

    @property
    def has_standing_orders(self) -> bool:
        """Whether it has more than a queued domino."""
        return bool(self.leads or self.follows or self.sloughs or self.duck)

    def remaining(self, view: SeatView) -> "Plan":
        """This plan without the parts that can no longer happen."""
        kept = set(view.hand).difference(view.passed)
        queue_stands = self.queued in kept and self.queued_trick == queue_trick(view)
        return replace(
            self.leading(domino for domino in self.leads if domino in kept),
            queued=self.queued if queue_stands else None,
            queued_trick=self.queued_trick if queue_stands else 0,
            follows=tuple(domino for domino in self.follows if domino in kept),
            sloughs=tuple(domino for domino in self.sloughs if domino in kept),
        )

    def choose(self, view: SeatView) -> Domino | None:
        """The legal play that this plan calls for now, or None to ask the player."""
        fitting = (domino for domino, obstacle in self.orders(view) if obstacle is None)
        return next((domino for domino in fitting if domino in view.legal), None)

    def orders(self, view: SeatView) -> list[Order]:
        """What this plan calls for in the open trick as it stands, in the order tried.

        Empty while that can't be known: until the trick is led, unless by this seat.
        """
        trick = view.trick
        if queue_trick(view) is None or not (trick.plays or view.is_awaited):
            return []
        barred = barred_plays(view.hand, trick, view.sevens_broken, view.rules)
        if self.queued and self.queued_trick == trick.number:
            return [Order(self.queued, barred.get(self.queued))]
        of_suit = [domino for domino in view.hand if domino.suit == trick.led_suit]
        if not trick.plays:
            wanted = [*self.leads]
        elif not of_suit:
            wanted = [*self.sloughs]
        else:
            wanted = [domino for domino in self.follows if domino in of_suit]
        orders = [Order(domino, barred.get(domino)) for domino in wanted if domino in view.hand]
        if self.duck and of_suit:
            under = max((domino for domino in of_suit if domino < trick.best.domino), default=None)
            orders.append(Order(under, None if under else Hold.NOTHING_LOWER))
        if orders_are_paused(view):
            return [Order(order.domino, Hold.MOON_THREAT) for order in orders]
        return orders


def queue_trick(view: SeatView) -> int | None:
    """The trick that this seat can queue a domino for: the open one, until it has played."""
    if view.is_passing or any(play.seat == view.seat for play in view.trick.plays):
        return None
    return view.trick.number


def orders_are_paused(view: SeatView) -> bool:
    return view.moon_threat not in (None, view.seat)
