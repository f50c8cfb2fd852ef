"""The careful beginner: four rules of thumb, with no memory and no chance."""

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Domino, Dominoes, high_to_low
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


def danger(domino: Domino) -> tuple[int, float, int]:
    """Sorts the sisters last, before them what can catch one, and the rest by height in suit."""
    sisters = (LITTLE_SISTER, BIG_SISTER)
    catches_sister = any(domino.suit == sister.suit and domino > sister for sister in sisters)
    rank = domino.points if domino in sisters else int(catches_sister)
    return rank, (domino.value + 1 + domino.points) / (domino.suit + 1), domino.suit


def _follow(view: SeatView) -> Domino:
    best = view.trick.best.domino
    if under := [domino for domino in view.legal if domino < best]:
        return max(under, key=lambda domino: (domino.points, domino))
    if len(view.trick.plays) == view.players - 1:
        return max(view.legal, key=lambda domino: (-domino.points, domino))
    return min(view.legal, key=lambda domino: (domino.points, domino))
