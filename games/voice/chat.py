"""The chat, with its announcements put into words."""

from dataclasses import dataclass
from datetime import datetime

from accounts.text import keep_order
from games.selectors.talk import Entry, entries
from games.voice.announcements import about
from games.voice.facts import Fact
from games.voice.times import when


@dataclass(frozen=True)
class ChatLine:
    """An announcement's `text` is a whole sentence, and it has no `author`."""

    number: int
    author: str
    text: str
    created_at: datetime

    @property
    def time(self) -> str:
        return when(self.created_at)


def chat_lines(game_id: int, after: int = 0, most: int = 50) -> tuple[ChatLine, ...]:
    """The latest messages numbered above `after`, oldest first."""
    return tuple(map(chat_line, entries(game_id, after, most)))


def chat_line(entry: Entry) -> ChatLine:
    author = keep_order(entry.author or "")
    if not entry.is_announcement:
        return ChatLine(entry.number, author, entry.text, entry.created_at)
    text = about(Fact.load(entry.fact), entry.author) if entry.fact else f"{author} {entry.text}"
    return ChatLine(entry.number, "", text.strip(), entry.created_at)
