"""The careful beginner: four rules of thumb, with no memory and no chance."""

from games.engine.dominoes import Domino, Dominoes, high_to_low
from games.engine.habit import danger as danger
from games.engine.views import SeatView


def careful_move(view: SeatView) -> Dominoes:
    """Pass the most dangerous, lead low, stay under the best domino, slough the most dangerous."""
    if view.is_passing:
        return high_to_low(sorted(view.hand, key=danger)[-view.size.pass_count :])
    if not view.trick.plays:
        return (min(view.legal, key=danger),)
    if view.legal[0].suit != view.trick.led_suit:
        return (max(view.legal, key=danger),)
    return (_follow(view),)


def _follow(view: SeatView) -> Domino:
    best = view.trick.best.domino
    if under := [domino for domino in view.legal if domino < best]:
        return max(under, key=lambda domino: (domino.points, domino))
    if len(view.trick.plays) == view.players - 1:
        return max(view.legal, key=lambda domino: (-domino.points, domino))
    return min(view.legal, key=lambda domino: (domino.points, domino))
