"""How much of the chat a page shows, and how much of it is unread."""

from dataclasses import dataclass

from games.selectors.tables import Me, TableView
from games.selectors.talk import unread
from games.voice.chat import ChatLine, chat_lines

LINES_AT_A_TIME = 50


@dataclass(frozen=True)
class Talk:
    """`lines` start at the number `first`, and are loaded only for an open chat."""

    unread: frozenset[int]
    lines: tuple[ChatLine, ...]
    first: int

    @property
    def earlier(self) -> int | None:
        """Where the chat starts after one more step back."""
        return max(self.first - LINES_AT_A_TIME, 1) if self.first > 1 else None


def table_talk(table: TableView, me: Me, user_id: int, is_open: bool, wanted: int | None) -> Talk:
    """An open chat goes back to the `wanted` line, and always to the first unread one."""
    game = table.game
    new: frozenset[int] = frozenset()
    if game.chat_count > me.chat_read:
        new = frozenset(unread(game.id, user_id, me.chat_read).values_list("number", flat=True))
    latest = max(game.chat_count - LINES_AT_A_TIME + 1, 1)
    first = min(latest, wanted or latest, *new)
    lines = chat_lines(game.id, first - 1, most=game.chat_count + 1) if is_open else ()
    return Talk(new, lines, first)
