"""Turning Play safe for me on and off, for one game or for all of a player's."""

from dataclasses import dataclass

from accounts.models import User
from games.engine.dominoes import Domino
from games.engine.habit import safe_play
from games.models import Game, Seat, Source
from games.services.locking import locked_table
from games.services.table import Table


@dataclass(frozen=True)
class HabitChange:
    """`played` answered a turn that was waiting."""

    is_on: bool
    in_all_games: bool
    played: Domino | None = None


def choose_habit(game_id: int, user: User, is_on: bool, in_all_games: bool = False) -> HabitChange:
    """Turning it on also answers this game's open turn, if the habit would have.

    Turning it off when it was never on declines it, so it isn't offered again.
    """
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_under_way()
        seat.habit_choice = is_on
        table.touch_own(seat)
        played = _answer_open_turn(table, seat) if is_on else None
    if in_all_games:
        choose_habit_everywhere(user, is_on)
    return HabitChange(is_on, in_all_games, played)


def choose_habit_everywhere(user: User, is_on: bool) -> None:
    """For present and future games, from each one's next turn."""
    user.habit_choice = is_on
    user.save(update_fields=["habit_choice"])
    for game_id in user.seats.filter(game__finished_at=None).values_list("game_id", flat=True):
        with locked_table(game_id) as table:
            if table.has_player(user):
                seat = table.seat_of(user)
                seat.habit_choice = None
                table.touch_own(seat)


def _answer_open_turn(table: Table, seat: Seat) -> Domino | None:
    if table.game.status != Game.Status.PLAYING or not seat.is_played_by_person:
        return None
    view = table.view(seat)
    if view.is_awaited and isinstance(domino := safe_play(view, seat.plan), Domino):
        table.apply(seat, [domino], Source.HABIT)
        return domino
    return None
