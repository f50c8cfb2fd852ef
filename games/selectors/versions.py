"""How far a game has moved on, for pages that poll."""

from typing import NamedTuple

from games.models import Game, Seat
from games.selectors.compiled import CompiledQuery, argument
from games.selectors.presence import present
from games.selectors.tables import TableView

_SEATS = CompiledQuery(
    Seat.objects.filter(game_id=argument("game_id"), user__isnull=False).order_by(),
    *("user_id", "game__version", "private_version", "chat_read"),
    *("position", "watching_at", "user__shows_presence"),
)


class Pulse(NamedTuple):
    """`version` changes with anything on a player's table, even what they did on another device."""

    version: str
    present: frozenset[int]


def seat_pulse(game_id: int, user_id: int) -> Pulse:
    people = {row[0]: row for row in _SEATS.rows(game_id=game_id)}
    if not (own := people.pop(user_id, None)):
        raise Game.DoesNotExist
    return Pulse(_joined(*own[1:4]), present(other[4:] for other in people.values()))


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
