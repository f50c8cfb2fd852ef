"""What can truly be said against a play, beside a better one."""

from games.bots.teaching import sight
from games.bots.teaching.reasons import Point, Saying
from games.bots.teaching.sight import SISTERS
from games.engine.dominoes import Domino
from games.engine.views import SeatView


class Drawback(Saying):
    """Each has its parameters, and what it claims. None is also true of the better play."""

    FEEDS_MOON = "feeds_moon"
    """`seat`: that seat had every point, and this left it winning a trick with points."""
    OWN_SISTER = "own_sister"
    """`sister`: she was the best in the trick when played, so she could come back to you."""
    TAKES_OWN_SISTER = "takes_own_sister"
    """`sister`: the same, when she was certain to take the trick."""
    TAKES_POINTS = "takes_points"
    """`points`: it went ahead in a trick that already held them."""
    OVER_SISTER = "over_sister"
    """`sister`: it went ahead, above her, while she was out and others had yet to play."""
    KEEPS_SISTER = "keeps_sister"
    """`sister`: you kept her, when she could have gone to someone else."""
    LEADS_INTO_VOID = "leads_into_void"
    """`seat`, `suit`: that seat was known to have none of the suit, and so could slough."""
    SURE_TO_WIN = "sure_to_win"
    """It was certain to take the trick."""


def drawback(view: SeatView, played: Domino, better: Domino) -> Point | None:
    if better in SISTERS and not sight.goes_ahead(view, better) and played not in SISTERS:
        return Drawback.KEEPS_SISTER.of(sister=better)
    shared = {point.code for point in _against(view, better)}
    return next((point for point in _against(view, played) if point.code not in shared), None)


def _against(view: SeatView, domino: Domino) -> list[Point]:
    if not sight.goes_ahead(view, domino):
        winner = view.trick.best.seat
        feeds = winner == sight.rival_shooter(view) and view.trick.points + domino.points
        return [Drawback.FEEDS_MOON.of(seat=winner)] if feeds else []
    points = []
    if domino in SISTERS:
        is_sure = sight.is_sure_to_win(view, domino)
        points.append(
            (Drawback.TAKES_OWN_SISTER if is_sure else Drawback.OWN_SISTER).of(sister=domino)
        )
    if view.trick.points:
        points.append(Drawback.TAKES_POINTS.of(points=view.trick.points))
    sister = sight.sister_out(view, domino.suit)
    if sister and domino > sister and not sight.is_last(view):
        points.append(Drawback.OVER_SISTER.of(sister=sister))
    if not view.trick.plays:
        void = [seat for seat, suits in enumerate(view.voids) if domino.suit in suits]
        points += [Drawback.LEADS_INTO_VOID.of(seat=seat, suit=domino.suit) for seat in void[:1]]
    if sight.is_sure_to_win(view, domino):
        points.append(Drawback.SURE_TO_WIN.of())
    return points
