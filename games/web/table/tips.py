"""One short lesson for the decision at hand, in a practice round."""

from games.engine.views import SeatView
from games.wording import counted, suit_name


def tip_for(view: SeatView) -> str:
    if view.is_passing:
        return (
            "Points are bad: the tinted dominoes carry them. High ones win tricks, and the points "
            f"in them. Tap {view.size.pass_count} that worry you, then press Pass."
        )
    suit = view.trick.led_suit
    if suit is None:
        return _lead_tip(view)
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


def _lead_tip(view: SeatView) -> str:
    if points := view.tricks[-1].points:
        return (
            f"That trick cost you {counted(points, 'point')}. To lose the lead, "
            "play a low value in a suit that others still hold."
        )
    lessons = [
        "You took the last trick, so you choose the suit. "
        "Lead a low value and someone else will probably take this one.",
        "Run out of a suit, and you can slough anything when it is led. Lead from a short one.",
        "7s are broken, so they may be led. A low 7 hands points to whoever must beat it."
        if view.sevens_broken
        else "7s can’t be led until one has been sloughed, or a sister has been played.",
        "Before leading a suit, open Memory: anyone who has none of it can throw points at you.",
        "Whoever takes all 25 points shoots the moon, and everyone else gets 25 instead.",
    ]
    leads_before = sum(trick.plays[0].seat == view.seat for trick in view.tricks[1:])
    return lessons[leads_before % len(lessons)]
