"""What a player asks to have played for them later in the round."""

from dataclasses import dataclass, replace

from games.engine.dominoes import Domino, Dominoes
from games.engine.views import SeatView


@dataclass(frozen=True)
class Plan:
    """`queued` is for trick `queued_trick` alone. `follows` has at most one domino a suit."""

    queued: Domino | None = None
    queued_trick: int = 0
    lead: Domino | None = None
    follows: Dominoes = ()
    sloughs: Dominoes = ()
    duck: bool = False

    def __bool__(self) -> bool:
        return bool(self.dominoes or self.duck)

    @property
    def dominoes(self) -> Dominoes:
        return tuple(filter(None, (self.queued, self.lead, *self.follows, *self.sloughs)))

    def remaining(self, view: SeatView) -> "Plan":
        """This plan without the parts that can no longer happen."""
        queue_stands = self.queued in view.hand and self.queued_trick == queue_trick(view)
        return replace(
            self,
            queued=self.queued if queue_stands else None,
            queued_trick=self.queued_trick if queue_stands else 0,
            lead=self.lead if self.lead in view.hand else None,
            follows=tuple(domino for domino in self.follows if domino in view.hand),
            sloughs=tuple(domino for domino in self.sloughs if domino in view.hand),
        )

    def choose(self, view: SeatView) -> Domino | None:
        """The legal play that this plan calls for now, or None to ask the player."""
        if self.queued and self.queued_trick == view.trick.number:
            return self.queued if self.queued in view.legal else None
        if orders_are_paused(view):
            return None
        if not view.trick.plays:
            wanted = [self.lead]
        elif view.legal[0].suit != view.trick.led_suit:
            wanted = [*self.sloughs]
        else:
            wanted = [*self.follows, _duck(view) if self.duck else None]
        return next((domino for domino in wanted if domino in view.legal), None)


def queue_trick(view: SeatView) -> int | None:
    """The trick that this seat can queue a domino for: the open one, until it has played."""
    if view.is_passing or any(play.seat == view.seat for play in view.trick.plays):
        return None
    return view.trick.number


def orders_are_paused(view: SeatView) -> bool:
    return view.moon_threat not in (None, view.seat)


def _duck(view: SeatView) -> Domino | None:
    best = view.trick.best.domino
    return max((domino for domino in view.legal if domino < best), default=None)
