"""Released names, which now live in `chat`, `own_seat` and `host_options`."""

from games.services.chat import mark_chat_read, say
from games.services.host_options import revoke_watch_link, set_memory_aid, share_watch_link
from games.services.own_seat import mark_seen, save_notes

__all__ = [
    "mark_chat_read",
    "mark_seen",
    "revoke_watch_link",
    "save_notes",
    "say",
    "set_memory_aid",
    "share_watch_link",
]
