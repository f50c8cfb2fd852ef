"""One short lesson for the decision at hand, in a practice round."""

from games.engine.views import SeatView
from games.wording import suit_name


def tip_for(view: SeatView) -> str:
    if view.is_passing:
        return (
            "Points are bad: the tinted dominoes carry them. High ones win tricks, and the points "
            f"in them. Tap {view.size.pass_count} that worry you, then press Pass."
        )
    suit = view.trick.led_suit
    if suit is None:
        return (
            "You took the last trick, so you choose the suit. "
            "Lead a low value and someone else will probably take this one."
        )
    if view.legal[0].suit != suit:
        if any(tile.points for tile in view.legal):
            return "To slough is to play another suit. Now is your chance to give points away."
        return "To slough is to play another suit. Get rid of a high one that could win later."
    best = view.trick.best.domino
    if not view.tricks:
        return (
            f"A domino’s top end is its suit, and {suit_name(suit)} were led. Nobody can throw "
            "points on the first trick, so it is a safe time to spend a high one."
        )
    if under := [tile for tile in view.legal if tile < best]:
        return (
            f"The ringed {best} is winning. Stay under it and the trick isn’t yours: "
            f"{max(under)} is the highest that does. That is called ducking."
        )
    if len(view.trick.plays) == view.players - 1:
        return "This trick is yours whatever you play, so spend a high one that has no points."
    return f"All your {suit_name(suit)} beat {best}. Play low, and hope that someone goes higher."
