"""One short lesson for the decision at hand, on a page or in mail. A hint never goes against it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.teaching import sight
from games.bots.teaching.hints import rule_of_thumb
from games.engine.views import SeatView
from games.voice import lessons
from games.voice.words import suit_name


def tip_for(view: SeatView) -> str:
    """It explains any of the game's own words that it, or the prompt above it, uses."""
    return " ".join(_sentences(view))


def _sentences(view: SeatView) -> tuple[str, ...]:
    if view.is_passing:
        return _(
            "Points are bad, and high dominoes win the tricks that hold them, so pass on "
            "the ones that worry you. Each 7 is 1 point."
        ), lessons.sisters()
    if view.moon_threat is not None and view.points_left:
        is_void = view.trick.led_suit not in (None, view.legal[0].suit)
        return _moon_tip(view), lessons.moon(view.rules), *([lessons.sloughing()] * is_void)
    suit = view.trick.led_suit
    if suit is None:
        return _lead_tip(view)
    if view.legal[0].suit == suit:
        return _follow_tip(view, suit_name(suit))
    if any(tile.points for tile in view.legal):
        return lessons.sloughing(), _("Now is your chance to give points away.")
    return lessons.sloughing(), _("Get rid of a high one that could win later.")


def _follow_tip(view: SeatView, suit: str) -> tuple[str, ...]:
    best, [domino, *free] = view.trick.best.domino, rule_of_thumb(view)
    facts = {"suit": suit, "best": best, "domino": domino}
    if not view.tricks and view.rules.first_trick_is_clean:
        words = _(
            "A domino’s higher number is its suit, and %(suit)s were led. Nobody can throw "
            "points on the first trick, so it is a safe time to spend a high one."
        )
        return (words % facts,)
    if domino < best and domino in sight.SISTERS:
        words = _(
            "The %(best)s is winning, and your %(domino)s stays under it. "
            "Now is your chance to give that sister away."
        )
        return words % facts, lessons.sisters()
    if free:
        words = _(
            "You play last and the trick has no points, so you can spend your %(high)s on it "
            "for free. Or duck with %(domino)s, if you’d rather not lead next."
        )
        return words % (facts | {"high": free[0]}), lessons.ducking()
    if domino < best:
        words = _("The %(best)s is winning, and %(domino)s is your highest that ducks it.")
        return words % facts, lessons.ducking()
    if sight.is_sure_to_win(view, min(view.legal)):
        words = _("This trick is yours whatever you play, so spend a high one, but never a sister.")
        return words, lessons.sisters()
    if domino != min(view.legal):
        words = _(
            "All your %(suit)s beat %(best)s. Play %(domino)s, or you may take your own sister."
        )
        return words % facts, lessons.sisters()
    words = _("All your %(suit)s beat %(best)s. Play low, and hope that someone goes higher.")
    return (words % facts,)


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


def _lead_tip(view: SeatView) -> tuple[str, ...]:
    if points := view.tricks[-1].points:
        words = ngettext(
            "That trick cost you %(count)d point. To lose the lead, "
            "play a low value in a suit that others still hold.",
            "That trick cost you %(count)d points. To lose the lead, "
            "play a low value in a suit that others still hold.",
            points,
        )
        return (words % {"count": points},)
    lead_low = _("Lead low. When a suit runs out in your hand, you can slough anything on it.")
    in_turn = [
        (_("You took the trick, so you lead. Lead low, and someone else will probably win."),),
        (lead_low, lessons.sloughing()),
        (_("7s are broken, so they may be led. A low 7 hands points to whoever must beat it."),)
        if view.sevens_broken
        else (lessons.sevens(), lessons.sloughing(), lessons.sisters()),
        (_("Lead a suit that others still hold: anyone who has none can throw points at you."),),
        (lessons.moon(view.rules),),
    ]
    leads_before = sum(trick.plays[0].seat == view.seat for trick in view.tricks[1:])
    return in_turn[leads_before % len(in_turn)]
