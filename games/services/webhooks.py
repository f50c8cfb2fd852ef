"""A game's Discord or Slack channel."""

import re

from accounts.models import User
from games.services import notices
from games.services.errors import RefusedError
from games.services.locking import locked_table
from games.voice.announcements import Announcement
from games.voice.refusals import MailRefusal

# Whole addresses only, so that the site can never be made to call anywhere else.
_SERVICES = {
    "discord": re.compile(
        r"https://((ptb|canary)\.)?discord(app)?\.com/api(/v\d{1,2})?/webhooks/\d{1,30}/[\w-]{1,150}"
        r"(\?thread_id=\d{1,30})?",
        re.ASCII,
    ),
    "slack": re.compile(r"https://hooks\.slack\.com/services(/\w{1,60}){3}", re.ASCII),
}


def webhook_service(url: str) -> str | None:
    return next((name for name, pattern in _SERVICES.items() if pattern.fullmatch(url)), None)


def set_webhook(game_id: int, user: User, typed: str) -> None:
    """An empty address removes it."""
    url = typed.strip().removesuffix("/")
    with locked_table(game_id) as table:
        table.require_host(user)
        if url and not webhook_service(url):
            raise RefusedError(MailRefusal.not_a_webhook())
        table.game.webhook_url = url


def drop_webhook(game_id: int, url: str) -> None:
    """For one that its service has deleted. The host may have replaced it meanwhile."""
    with locked_table(game_id) as table:
        game = table.game
        if game.webhook_url != url:
            return
        game.webhook_url = ""
        if game.is_under_way:
            fact = Announcement.webhook_removed(service=(webhook_service(url) or "").title())
            table.report(None, fact)
            notices.tell_news(table, [game.host], None, fact)
