"""Lays out what happened since the player last looked."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.tricks import Trick
from games.selectors.reviews import was_seated_for
from games.selectors.tables import Mark, RoundStory, TableView
from games.templatetags.dominoes import faces, joined
from games.voice import played_for
from games.voice.news import in_brief, recap, taken_by
from games.voice.words import per_language
from games.web.table.links import round_link


@dataclass(frozen=True)
class Chapter:
    """What is new in one round. `outcome` and `added` are set once the round is over."""

    number: int
    rows: SafeString
    outcome: str
    link: str
    added: str = ""
    story: RoundStory | None = None


@dataclass(frozen=True)
class News:
    """With no `chapters`, the headline recalls the last thing that happened.

    `to_review` is a round that has just ended. After the last one, the result offers the review.
    """

    headline: str
    chapters: tuple[Chapter, ...] = ()
    skips_rounds: bool = False
    earlier: tuple[str, ...] = ()
    to_review: int | None = None

    @property
    def ends_a_round(self) -> bool:
        return any(chapter.outcome for chapter in self.chapters)


def gather_news(table: TableView, since: Mark, names: Sequence[str]) -> News:
    news = recap(table, since)
    chapters = tuple(
        Chapter(
            number=each.story.number,
            rows=_rows(each.tricks, each.story, names, table.viewer),
            outcome=each.outcome,
            link=round_link(table.game.id, each.story.number),
            added=each.added,
            story=each.story,
        )
        for each in news.rounds
        if each.tricks
    )
    ended = next((chapter.number for chapter in chapters if chapter.outcome), None)
    is_offered = ended and table.me and was_seated_for(table.me.player, ended)
    to_review = ended if is_offered and not table.game.is_finished else None
    return News(in_brief(table, news), chapters, news.skips_rounds, news.earlier, to_review)


def _rows(
    tricks: Sequence[Trick], story: RoundStory, names: Sequence[str], viewer: int | None
) -> SafeString:
    rows = []
    for trick in tricks:
        sources = tuple(story.played_for.get(tile, "") for tile in trick.dominoes)
        rows.append(_row(trick, sources, tuple(names), viewer))
    return joined(rows)


@per_language
def _row(
    trick: Trick, sources: tuple[str, ...], names: tuple[str, ...], viewer: int | None
) -> SafeString:
    face, best = faces(), trick.best.seat
    plays = (
        (
            "best" if seat == best else "",
            names[seat],
            face[tile],
            format_html("<i>{}</i>", played_for.label(source)) if source else "",
        )
        for (seat, tile), source in zip(trick.plays, sources, strict=True)
    )
    return format_html(
        '<li><p class="{}"><b>{}</b> {}</p><ol class="plays">{}</ol></li>',
        "costly" if trick.points else "",
        _("Trick %(number)d") % {"number": trick.number},
        taken_by(trick, names, viewer),
        format_html_join("", '<li class="{}"><span dir="auto">{}</span>{}{}</li>', plays),
    )
