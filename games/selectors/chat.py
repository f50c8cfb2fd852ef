"""Released names, which now live in `games.voice.chat`."""

from games.voice.chat import ChatLine, chat_lines

__all__ = ["ChatLine", "chat_lines"]
