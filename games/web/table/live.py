"""What a page acts out as it catches up: plays landing, big moments, and chat at the seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.safestring import SafeString

from games.models.game import is_live
from games.selectors.landings import landings
from games.selectors.tables import Mark, TableView
from games.selectors.talk import Remark, remarks
from games.voice.moments import Moment, moon_rises, sister_falls
from games.voice.waits import last_moment
from games.web.table import drawing
from games.web.table.news import News

# Older talk than this is only in the chat.
_STILL_IN_THE_AIR = timedelta(minutes=1)


@dataclass(frozen=True)
class Frame:
    """The baize after one play. `key` names its trick, and `is_taken` once that is finished."""

    key: str
    felt: SafeString
    is_taken: bool
    sister: Moment | None
    moon: Moment | None


def frames(table: TableView, shown: Mark, names: Sequence[str]) -> list[Frame]:
    return [_frame(each, names) for each in landings(table, shown)]


def new_remarks(table: TableView, heard: int | None) -> list[Remark]:
    if heard is None or heard >= table.game.chat_count:
        return []
    return remarks(table.game.id, heard, timezone.now() - _STILL_IN_THE_AIR)


def seconds_left(table: TableView) -> str:
    """At a live sitting: on the viewer's own clock, or else on the first to run out."""
    game = table.game
    if not is_live(game.turn_limit):
        return ""
    awaited = [table.me.player] if table.me and table.is_my_move else game.awaited
    ends = [end for each in awaited if not each.away and (end := last_moment(game, each))]
    return str(max(int((min(ends) - timezone.now()).total_seconds()), 0)) if ends else ""


def missed_moments(table: TableView, news: News, names: Sequence[str]) -> dict[str, Moment | None]:
    """For a page that is loaded: a moon since the last look, or a sister in the last trick."""
    for chapter in reversed(news.chapters):
        if chapter.story and (moon := moon_rises(chapter.story, names, table.viewer)):
            return {"moon": moon}
    tricks = table.round.tricks
    is_news = tricks and any(chapter.number == table.story.number for chapter in news.chapters)
    return {"sister": sister_falls(tricks[-1], names, table.viewer) if is_news else None}


def _frame(table: TableView, names: Sequence[str]) -> Frame:
    view, trick = table.round, table.round.trick
    is_taken = len(trick.plays) == view.players
    ends_round = is_taken and trick.number == view.size.hand_size
    return Frame(
        key=f"{view.round_number}-{trick.number}",
        felt=drawing.felt(table, names),
        is_taken=is_taken,
        sister=sister_falls(trick, names, table.viewer) if is_taken else None,
        moon=moon_rises(table.story, names, table.viewer) if ends_round else None,
    )
