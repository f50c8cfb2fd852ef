"""Table talk, for the players alone."""

from dataclasses import dataclass
from datetime import datetime

from accounts.text import keep_order
from games.models import ChatMessage


@dataclass(frozen=True)
class ChatLine:
    """An announcement's `text` is a whole sentence, and it has no `author`."""

    number: int
    author: str
    text: str
    created_at: datetime


def chat_lines(game_id: int, after: int = 0, most: int = 50) -> tuple[ChatLine, ...]:
    """The latest messages numbered above `after`, oldest first."""
    rows = (
        ChatMessage.objects.filter(game_id=game_id, number__gt=after)
        .order_by("-number")
        .values_list("number", "author__name", "is_announcement", "text", "created_at")[:most]
    )
    return tuple(
        ChatLine(number, "", f"{keep_order(name)} {text}" if name else text, created_at)
        if is_announcement
        else ChatLine(number, keep_order(name or ""), text, created_at)
        for number, name, is_announcement, text, created_at in reversed(list(rows))
    )
