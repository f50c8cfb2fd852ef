"""Plays that take no choice from anyone."""

from games.engine.views import SeatView


def is_formality(view: SeatView) -> bool:
    """The opening lead, the last trick, and every play after the last point is taken."""
    opening = view.trick.number == 1 and not view.trick.plays
    return opening or len(view.hand) == 1 or not view.points_left


def choices_are_alike(view: SeatView) -> bool:
    """Whether every legal play, be there one or several, leads to the same game."""
    lowest, highest = min(view.legal), max(view.legal)
    if lowest == highest:
        return True
    if lowest.suit != highest.suit or len({domino.points for domino in view.legal}) > 1:
        return False
    return not any(lowest < rival < highest for rival in (*view.unseen, *view.trick.dominoes))
