"""What a host can switch on and off in a game under way."""

from accounts.models import User
from games.models import new_token
from games.services.locking import locked_table
from games.voice.announcements import Announcement


def share_watch_link(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        table.require_host(user)
        table.game.watch_token = table.game.watch_token or new_token()


def revoke_watch_link(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        table.require_host(user)
        table.game.watch_token = None
        table.touch()


def set_memory_aid(game_id: int, user: User, is_on: bool) -> None:
    with locked_table(game_id) as table:
        table.require_host(user)
        if is_on != table.game.memory_aid:
            table.game.memory_aid = is_on
            turned = Announcement.memory_turned_on if is_on else Announcement.memory_turned_off
            table.report(user, turned())


def set_hints(game_id: int, user: User, is_on: bool) -> None:
    with locked_table(game_id) as table:
        table.require_host(user)
        if is_on != table.game.has_hints:
            table.game.has_hints = is_on
            turned = Announcement.hints_turned_on if is_on else Announcement.hints_turned_off
            table.report(user, turned())
