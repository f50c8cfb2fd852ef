"""Table talk and announcements, for the players alone."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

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
