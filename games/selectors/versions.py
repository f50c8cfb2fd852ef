"""How far a game has moved on, for pages that poll."""

from games.models import Game, Seat
from games.selectors.compiled import CompiledQuery, argument
from games.selectors.tables import TableView

_SEAT_VERSION = CompiledQuery(
    Seat.objects.filter(game_id=argument("game_id"), user_id=argument("user_id")).values_list(
        "game__version", "private_version", "chat_read"
    )
)


def seat_version(game_id: int, user_id: int) -> str:
    """Changes with anything on this player's table, including what they did on another device."""
    if not (rows := _SEAT_VERSION.rows(game_id=game_id, user_id=user_id)):
        raise Game.DoesNotExist
    return _joined(*rows[0])


def shown_version(table: TableView) -> str:
    """What a poll answers for as long as `table` is current."""
    own = (table.me.private_version, table.me.chat_read) if table.me else ()
    return _joined(table.game.version, *own)


def game_version(game_id: int) -> int:
    return Game.objects.values_list("version", flat=True).get(pk=game_id)


def watched_version(watch_token: str) -> int:
    return Game.objects.values_list("version", flat=True).get(watch_token=watch_token)


def _joined(*counts: int) -> str:
    return ".".join(map(str, counts))
