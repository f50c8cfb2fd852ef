"""A game's row with its seats and their users, for other selectors and services to build on."""

from django.db import connection

from accounts.models import User
from games.models import Game, Seat
from games.selectors.compiled import CompiledQuery, argument, columns_of

_GAME, _SEAT, _USER = columns_of(Game), columns_of(Seat), columns_of(User)
_SEATING = CompiledQuery(
    Game.objects.filter(pk=argument("game_id")).order_by("seats__position"),
    *_GAME,
    *(f"seats__{name}" for name in _SEAT),
    *(f"seats__user__{name}" for name in _USER),
)


def load_seating(game_id: int) -> tuple[Game, list[Seat]]:
    """One query, so that the seats agree with the game. Raises `Game.DoesNotExist`."""
    if not (rows := _SEATING.rows(game_id=game_id)):
        raise Game.DoesNotExist
    seat_from, user_from = len(_GAME), len(_GAME) + len(_SEAT)
    game, seats = Game.from_db(connection.alias, _GAME, rows[0][:seat_from]), []
    for row in rows:
        if row[seat_from] is not None:
            seats.append(seat := Seat.from_db(connection.alias, _SEAT, row[seat_from:user_from]))
            if seat.user_id is not None:
                seat.user = User.from_db(connection.alias, _USER, row[user_from:])
    return game, seats


def seated_game(game_id: int, user_id: int) -> tuple[Game, list[Seat]]:
    """To anyone without a seat, the game doesn't exist."""
    game, seats = load_seating(game_id)
    if not any(seat.user_id == user_id for seat in seats):
        raise Game.DoesNotExist
    return game, seats
