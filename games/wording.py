"""The engine's own terms, in words that need no settings. Players get them by `games.voice`."""

from collections.abc import Iterable, Sequence
from gettext import NullTranslations
from typing import Protocol

from games.engine.errors import IllegalMoveError, Reason, UnreadableDominoError
from games.engine.plans import Plan
from games.engine.views import SeatView

_ENGLISH = NullTranslations()


class Catalogue(Protocol):
    """Python's own translations fit this, and so does `django.utils.translation`."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


def suit_name(suit: int, words: Catalogue = _ENGLISH) -> str:
    return words.gettext("%(suit)ds") % {"suit": suit} if suit else words.gettext("blanks")


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def listed(items: Iterable[object], last_joint: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last_joint} {last}" if most else last


def explain(error: IllegalMoveError | UnreadableDominoError, words: Catalogue = _ENGLISH) -> str:
    _ = words.gettext
    if isinstance(error, UnreadableDominoError):
        return _("“%(text)s” isn't a domino. Write one like 9-3.") % {"text": error.text[:20]}
    number = error.number or 0
    reasons = {
        Reason.NOT_YOUR_TURN: _("It isn't your turn."),
        Reason.STILL_PASSING: _("Nothing can be played until everyone has passed."),
        Reason.PASSING_CLOSED: _("There is no pass to make now."),
        Reason.ROUND_OVER: _("The round is over."),
        Reason.WRONG_COUNT: words.ngettext(
            "Choose exactly %(count)d domino.", "Choose exactly %(count)d dominoes.", number
        ),
        Reason.NAMED_TWICE: _("%(domino)s is named twice."),
        Reason.NOT_IN_HAND: _("%(domino)s isn't in your hand."),
        Reason.MUST_LEAD_OPENER: _("The round must open with 6-0."),
        Reason.MUST_FOLLOW_SUIT: _("You must follow suit: %(suit)s were led."),
        Reason.NO_POINTS_ON_FIRST_TRICK: _("Points can't be sloughed on the first trick."),
        Reason.SEVENS_NOT_BROKEN: _("A 7 can't be led until 7s are broken."),
    }
    details = {"domino": error.domino, "suit": suit_name(number, words), "count": number}
    return reasons[error.reason] % details


def describe_plan(plan: Plan, words: Catalogue = _ENGLISH) -> list[str]:
    """A sentence for each part, in the order in which they would be tried."""
    _, parts = words.gettext, []
    if plan.queued:
        queued = {"domino": plan.queued, "trick": plan.queued_trick}
        parts.append(_("Play %(domino)s to trick %(trick)d.") % queued)
    if plan.lead and plan.next_lead:
        leads = {"first": plan.lead, "second": plan.next_lead}
        parts.append(_("The next two times I lead, lead %(first)s, then %(second)s.") % leads)
    elif plan.lead:
        parts.append(_("The next time I lead, lead %(domino)s.") % {"domino": plan.lead})
    for tile in plan.follows:
        follow = {"suit": suit_name(tile.suit, words), "domino": tile}
        parts.append(_("If %(suit)s are led, play %(domino)s.") % follow)
    if plan.duck:
        parts.append(_("Duck when I can."))
    if plan.sloughs:
        in_order = str(plan.sloughs[0])
        for tile in plan.sloughs[1:]:
            in_order = _("%(first)s, then %(next)s") % {"first": in_order, "next": tile}
        parts.append(_("When I can't follow, slough %(dominoes)s.") % {"dominoes": in_order})
    return parts


def moon_warning(view: SeatView, names: Sequence[str], words: Catalogue = _ENGLISH) -> str:
    seat = view.moon_threat
    if seat is None:
        return ""
    if seat == view.seat:
        return words.ngettext(
            "You have every point so far. %(count)d more and you shoot the moon.",
            "You have every point so far. %(count)d more and you shoot the moon.",
            view.points_left,
        ) % {"count": view.points_left}
    return words.ngettext(
        "Moon warning: %(name)s has the %(count)d point taken so far.",
        "Moon warning: %(name)s has all %(count)d points taken so far.",
        view.taken[seat],
    ) % {"name": names[seat], "count": view.taken[seat]}
