"""One short lesson for the decision at hand, in a practice round."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.dominoes import POINTS_PER_ROUND
from games.engine.views import SeatView
from games.voice.words import suit_name


def tip_for(view: SeatView) -> str:
    if view.is_passing:
        return _(
            "Points are bad: the tinted dominoes carry them. High ones win tricks, and the points "
            "in them. Tap %(count)d that worry you, then press Pass."
        ) % {"count": view.size.pass_count}
    suit = view.trick.led_suit
    if suit is None:
        return _lead_tip(view)
    if view.legal[0].suit != suit:
        if any(tile.points for tile in view.legal):
            return _("To slough is to play another suit. Now is your chance to give points away.")
        return _("To slough is to play another suit. Get rid of a high one that could win later.")
    best = view.trick.best.domino
    if not view.tricks:
        return _(
            "A domino’s top end is its suit, and %(suit)s were led. Nobody can throw "
            "points on the first trick, so it is a safe time to spend a high one."
        ) % {"suit": suit_name(suit)}
    if under := [tile for tile in view.legal if tile < best]:
        return _(
            "The ringed %(best)s is winning. Stay under it and the trick isn’t yours: "
            "%(domino)s is the highest that does. That is called ducking."
        ) % {"best": best, "domino": max(under)}
    if len(view.trick.plays) == view.players - 1:
        return _("This trick is yours whatever you play, so spend a high one that has no points.")
    words = _("All your %(suit)s beat %(best)s. Play low, and hope that someone goes higher.")
    return words % {"suit": suit_name(suit), "best": best}


def _lead_tip(view: SeatView) -> str:
    if points := view.tricks[-1].points:
        return ngettext(
            "That trick cost you %(count)d point. To lose the lead, "
            "play a low value in a suit that others still hold.",
            "That trick cost you %(count)d points. To lose the lead, "
            "play a low value in a suit that others still hold.",
            points,
        ) % {"count": points}
    lessons = [
        _(
            "You took the last trick, so you choose the suit. "
            "Lead a low value and someone else will probably take this one."
        ),
        _("Run out of a suit, and you can slough anything when it is led. Lead from a short one."),
        _("7s are broken, so they may be led. A low 7 hands points to whoever must beat it.")
        if view.sevens_broken
        else _("7s can’t be led until one has been sloughed, or a sister has been played."),
        _("Before leading a suit, open Memory: anyone who has none of it can throw points at you."),
        _(
            "Whoever takes all %(all)d points shoots the moon, "
            "and everyone else gets %(all)d instead."
        )
        % {"all": POINTS_PER_ROUND},
    ]
    leads_before = sum(trick.plays[0].seat == view.seat for trick in view.tricks[1:])
    return lessons[leads_before % len(lessons)]
