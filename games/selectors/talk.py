"""Table talk and announcements, for the players alone."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL

from games.models import ChatMessage


@dataclass(frozen=True)
class Entry:
    """A player's `text`, or an announcement's `fact`. `author` is None if nobody is named."""

    number: int
    author: str | None
    is_announcement: bool
    text: str
    fact: dict[str, Any]
    created_at: datetime


def entries(game_id: int, after: int = 0, most: int = 50) -> list[Entry]:
    """The latest that are numbered above `after`, oldest first."""
    rows = (
        ChatMessage.objects.filter(game_id=game_id, number__gt=after)
        .order_by("-number")
        .values_list("number", "author__name", "is_announcement", "text", "fact", "created_at")
    )
    return [Entry(*row) for row in reversed(list(rows[:most]))]


class Remark(NamedTuple):
    position: int
    text: str


def remarks(game_id: int, after: int, since: datetime) -> list[Remark]:
    """The last thing that each seated player has said, of the lines numbered above `after`."""
    lines = ChatMessage.objects.filter(
        game_id=game_id,
        number__gt=after,
        created_at__gt=since,
        is_announcement=False,
        author__seats__game_id=game_id,
    )
    latest = dict(lines.order_by("number").values_list("author__seats__position", "text"))
    return [Remark(*each) for each in latest.items()]


def unread(
    game_id: int | OuterRef, user_id: int | RawSQL, read_through: int | OuterRef
) -> QuerySet[ChatMessage]:
    """Nothing that was erased, nor the reader's own words, nor an announcement about them."""
    later = ChatMessage.objects.filter(Q(game_id=game_id, number__gt=read_through))
    return later.exclude(Q(author_id=user_id))


def unread_count(user_id: int | RawSQL) -> Subquery:
    """For annotating the reader's own seats."""
    lines = unread(OuterRef("game_id"), user_id, OuterRef("chat_read"))
    return Subquery(
        lines.values(count=Func("number", function="COUNT", output_field=IntegerField()))
    )
