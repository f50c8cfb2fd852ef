"""Which games wait on a player."""

from games.models import Game, Seat


def waiting_game_ids(user_id: int) -> list[int]:
    """The longest wait comes first."""
    seats = Seat.objects.filter(
        user_id=user_id,
        awaited_round__isnull=False,
        kept_by_stand_in=False,
        game__status=Game.Status.PLAYING,
    ).exclude(away=Seat.Away.PLAY)
    return list(seats.order_by("awaited_since").values_list("game_id", flat=True))
