"""Which games wait on a player."""

from games.models import Game, Seat
from games.selectors.compiled import CompiledQuery, argument

_WAITING = CompiledQuery(
    Seat.objects.filter(
        user_id=argument("user_id"),
        awaited_round__isnull=False,
        kept_by_stand_in=False,
        game__status=Game.Status.PLAYING,
    )
    .exclude(away=Seat.Away.PLAY)
    .order_by("awaited_since", "game_id"),
    "game_id",
)


def waiting_game_ids(user_id: int) -> list[int]:
    """The longest wait comes first."""
    return [game_id for (game_id,) in _WAITING.rows(user_id=user_id)]
