"""Lays out what happened since the player last looked."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.tricks import Trick
from games.selectors.tables import Mark, RoundStory, TableView
from games.templatetags.dominoes import faces
from games.voice import played_for
from games.voice.news import in_brief, recap, taken_by
from games.web.table.links import round_link


@dataclass(frozen=True)
class Chapter:
    """What is new in one round. `outcome` and `added` are set once the round is over."""

    number: int
    rows: SafeString
    outcome: str
    link: str
    added: str = ""


@dataclass(frozen=True)
class News:
    """With no `chapters`, the headline recalls the last thing that happened."""

    headline: str
    chapters: tuple[Chapter, ...] = ()
    skips_rounds: bool = False
    earlier: tuple[str, ...] = ()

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
        )
        for each in news.rounds
        if each.tricks
    )
    return News(in_brief(table, news), chapters, news.skips_rounds, news.earlier)


def _rows(
    tricks: Sequence[Trick], story: RoundStory, names: Sequence[str], viewer: int | None
) -> SafeString:
    face, heading = faces(), _("Trick %(number)d")
    notes = {
        tile: format_html("<i>{}</i>", played_for.label(source))
        for tile, source in story.played_for.items()
    }

    def plays(trick: Trick) -> SafeString:
        best = trick.best.seat
        return format_html_join(
            "",
            '<li class="{}"><span dir="auto">{}</span>{}{}</li>',
            (
                ("best" if seat == best else "", names[seat], face[tile], notes.get(tile, ""))
                for seat, tile in trick.plays
            ),
        )

    return format_html_join(
        "",
        '<li><p class="{}"><b>{}</b> {}</p><ol class="plays">{}</ol></li>',
        (
            (
                "costly" if trick.points else "",
                heading % {"number": trick.number},
                taken_by(trick, names, viewer),
                plays(trick),
            )
            for trick in tricks
        ),
    )
