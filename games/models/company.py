"""Released names, which now live in `chat` and `invitation`."""

from games.models.chat import ChatMessage
from games.models.invitation import Invitation

__all__ = ["ChatMessage", "Invitation"]
