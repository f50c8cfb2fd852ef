"""One short lesson for the decision at hand, in a practice round. A hint never goes against it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.teaching import sight
from games.bots.teaching.hints import rule_of_thumb
from games.engine.views import SeatView
from games.voice import house_rules
from games.voice.words import suit_name


def tip_for(view: SeatView) -> str:
    if view.is_passing:
        return _(
            "Points are bad, and a + marks them. High dominoes win tricks, and the points "
            "in them. Tap %(count)d that worry you, then press Pass."
        ) % {"count": view.size.pass_count}
    if view.moon_threat is not None and view.points_left:
        return _moon_tip(view)
    suit = view.trick.led_suit
    if suit is None:
        return _lead_tip(view)
    if view.legal[0].suit != suit:
        if any(tile.points for tile in view.legal):
            return _("To slough is to play another suit. Now is your chance to give points away.")
        return _("To slough is to play another suit. Get rid of a high one that could win later.")
    best = view.trick.best.domino
    [domino] = rule_of_thumb(view)
    if not view.tricks and view.rules.first_trick_is_clean:
        return _(
            "A domino’s top end is its suit, and %(suit)s were led. Nobody can throw "
            "points on the first trick, so it is a safe time to spend a high one."
        ) % {"suit": suit_name(suit)}
    if domino < best and domino in sight.SISTERS:
        return _(
            "The ringed %(best)s is winning, and your %(domino)s stays under it. "
            "Now is your chance to give her away."
        ) % {"best": best, "domino": domino}
    if domino < best:
        return _(
            "The ringed %(best)s is winning. Stay under it and the trick isn’t yours: "
            "%(domino)s is the highest that does. That is called ducking."
        ) % {"best": best, "domino": domino}
    if sight.is_sure_to_win(view, min(view.legal)):
        return _("This trick is yours whatever you play, so spend a high one, but never a sister.")
    if domino != min(view.legal):
        words = _(
            "All your %(suit)s beat %(best)s. Play %(domino)s, or you may take your own sister."
        )
        return words % {"suit": suit_name(suit), "best": best, "domino": domino}
    words = _("All your %(suit)s beat %(best)s. Play low, and hope that someone goes higher.")
    return words % {"suit": suit_name(suit), "best": best}


def _moon_tip(view: SeatView) -> str:
    if view.moon_threat == view.seat:
        return _(
            "You have every point so far. If your hand can win the rest, go for the moon. "
            "If it can’t, play low and keep the damage down."
        )
    return _(
        "One player has every point so far, and may shoot the moon. A single point in anyone "
        "else’s tricks stops that, so it can be worth taking one yourself."
    )


def _lead_tip(view: SeatView) -> str:
    if points := view.tricks[-1].points:
        return ngettext(
            "That trick cost you %(count)d point. To lose the lead, "
            "play a low value in a suit that others still hold.",
            "That trick cost you %(count)d points. To lose the lead, "
            "play a low value in a suit that others still hold.",
            points,
        ) % {"count": points}
    moon = _("To take all %(all)d points is to shoot the moon.")
    lessons = [
        _(
            "You took the last trick, so you choose the suit. "
            "Lead a low value and someone else will probably take this one."
        ),
        _("Lead low. When a suit runs out in your hand, you can slough anything on it."),
        _("7s are broken, so they may be led. A low 7 hands points to whoever must beat it.")
        if view.sevens_broken
        else _("7s can’t be led until one has been sloughed, or a sister has been played."),
        _("Before leading a suit, open Memory: anyone who has none of it can throw points at you."),
        f"{moon % {'all': view.rules.moon_points}} {house_rules.meaning(view.rules.moon)}",
    ]
    leads_before = sum(trick.plays[0].seat == view.seat for trick in view.tricks[1:])
    return lessons[leads_before % len(lessons)]
