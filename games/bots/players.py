"""The way in: a seat's view, a level and a seed give a move."""

from games.bots.careful import careful_move
from games.bots.levels import Level
from games.engine.dominoes import Dominoes
from games.engine.views import SeatView


def choose_move(view: SeatView, level: Level, seed: int) -> Dominoes:
    """One domino for a play, or the whole pass."""
    return careful_move(view)
