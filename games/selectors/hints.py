"""Who may have a hint."""

from collections.abc import Sequence

from games.models import Game, Seat


def may_have_hint(game: Game, seats: Sequence[Seat], seat: Seat) -> bool:
    """Against computers, always. Among people, in a player's first round or if the host allows."""
    is_alone = not any(other.user_id and other is not seat for other in seats)
    return game.has_hints or is_alone or bool(seat.user and seat.user.is_beginner)
