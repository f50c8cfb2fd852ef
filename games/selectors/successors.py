"""The games that a player has been promised a seat in, at their next deal."""

from games.models import Seat
from games.selectors.seating import load_seating
from games.selectors.summaries import GameSummary, summarize


def game_joined_at_next_deal(game_id: int, user_id: int) -> GameSummary | None:
    is_promised = Seat.objects.filter(game_id=game_id, successor_id=user_id).exists()
    return summarize(*load_seating(game_id)) if is_promised else None
