"""Who moved for whom: a stand-in, a plan, the habit, or the table when nothing was at stake."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine.dominoes import Dominoes
from games.models import Source
from games.selectors.mail import MadeMove
from games.selectors.summaries import Player
from games.selectors.tables import Mark, RoundStory
from games.voice.times import day
from games.voice.words import listed

LABELS = {
    Source.AUTOMATIC.value: gettext_lazy("automatic"),
    Source.PLAN.value: gettext_lazy("your plan"),
    Source.HABIT.value: gettext_lazy("played safe"),
    Source.STAND_IN.value: gettext_lazy("stand-in"),
}
_MOST_NAMED = 3


def label(source: str) -> str:
    """Goes beside a domino. Empty for a move that needs no note."""
    return str(LABELS.get(source, ""))


def my_plays(story: RoundStory, since: Mark, viewer: int) -> str:
    new = story.plays[since.plays :] if since.round == story.number else story.plays
    tiles = tuple(tile for seat, tile in new if seat == viewer and tile in story.played_for)
    if not tiles:
        return ""
    sources = {story.played_for[tile] for tile in tiles}
    return played(tiles, sources.pop() if len(sources) == 1 else Source.AUTOMATIC)


def played(tiles: Dominoes, source: str) -> str:
    """Empty if the reader chose them."""
    count = len(tiles)
    facts = {"dominoes": listed(tiles), "count": count}
    if source not in LABELS:
        return ""
    if count <= _MOST_NAMED:
        if source == Source.PLAN:
            return _("Your plan played %(dominoes)s.") % facts
        if source == Source.HABIT:
            return _("Played safe for you: %(dominoes)s.") % facts
        if source == Source.STAND_IN:
            return _("A stand-in played %(dominoes)s for you.") % facts
        return _("Played for you: %(dominoes)s.") % facts
    if source == Source.PLAN:
        words = ngettext(
            "Your plan played %(count)d domino.", "Your plan played %(count)d dominoes.", count
        )
    elif source == Source.HABIT:
        words = ngettext(
            "%(count)d domino was played safe for you.",
            "%(count)d dominoes were played safe for you.",
            count,
        )
    elif source == Source.STAND_IN:
        words = ngettext(
            "A stand-in played %(count)d domino for you.",
            "A stand-in played %(count)d dominoes for you.",
            count,
        )
    else:
        words = ngettext(
            "%(count)d domino was played for you.", "%(count)d dominoes were played for you.", count
        )
    return words % facts


def made(move: MadeMove) -> str:
    """One move of the reader's, with who chose it if they didn't."""
    if move.domino:
        own = _("%(domino)s is played.") % {"domino": move.domino}
        return played((move.domino,), move.source) or own
    return passed_for_me() if move.source == Source.STAND_IN else _("Your pass is in.")


def passes(story: RoundStory, names: Sequence[str], viewer: int | None) -> str:
    sentences = [passed_for_me()] if viewer in story.stand_in_passes else []
    if others := [names[seat] for seat in story.stand_in_passes if seat != viewer]:
        sentences.append(_("A stand-in passed for %(names)s.") % {"names": listed(others)})
    return " ".join(sentences)


def passed_for_me() -> str:
    return _("A stand-in passed for you.")


def seat_is_kept() -> str:
    return _("A stand-in has your seat")


def my_absence(me: Player) -> str:
    """Empty while the reader is at the table."""
    back = {"day": day(me.back_on) if me.back_on else ""}
    if me.has_stand_in and me.back_on:
        return _("A stand-in is playing for you until %(day)s.") % back
    if me.has_stand_in:
        return _("A stand-in is playing for you.")
    return (
        _("You’re away until %(day)s, and the table will wait for you.") % back if me.away else ""
    )
