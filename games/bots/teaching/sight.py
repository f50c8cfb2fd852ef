"""What a teacher points at in a position. All of it comes from one seat's view."""

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Domino, Dominoes
from games.engine.views import SeatView

SISTERS = (BIG_SISTER, LITTLE_SISTER)


def higher(view: SeatView, domino: Domino) -> int:
    """How many of its suit in other hands beat it."""
    return sum(other.suit == domino.suit and other > domino for other in view.unseen)


def lower(view: SeatView, domino: Domino) -> int:
    return sum(other.suit == domino.suit and other < domino for other in view.unseen)


def held(view: SeatView, suit: int) -> Dominoes:
    return tuple(domino for domino in view.hand if domino.suit == suit)


def sister_out(view: SeatView, suit: int) -> Domino | None:
    """The suit's sister, if she is in another hand."""
    return next((each for each in SISTERS if each.suit == suit and each in view.unseen), None)


def is_last(view: SeatView) -> bool:
    return len(view.trick.plays) == view.players - 1


def is_slough(view: SeatView, domino: Domino) -> bool:
    return view.trick.led_suit not in (None, domino.suit)


def goes_ahead(view: SeatView, domino: Domino) -> bool:
    """Whether it would be the best in the trick so far."""
    return not view.trick.plays or (not is_slough(view, domino) and domino > view.trick.best.domino)


def is_sure_to_win(view: SeatView, domino: Domino) -> bool:
    return goes_ahead(view, domino) and (is_last(view) or not higher(view, domino))


def rival_shooter(view: SeatView) -> int | None:
    """Another seat that threatens the moon."""
    return None if view.moon_threat == view.seat else view.moon_threat
