"""What the end of a round is worth to one seat, in points."""

from collections.abc import Sequence
from math import exp, sqrt

from games.engine.dominoes import POINTS_PER_ROUND
from games.engine.scoring import add_scores, moon_shooter, round_scores, winners
from games.engine.views import SeatView

WIN_WORTH = 60
WIN_WORTH_AT_THE_END = 200
"""In a round that may be the last, points only settle which way to win or lose."""
RIVALS_SHARE = 0.5
"""What a point for the average rival is worth, beside a point of one's own."""
LEAD_SCALE = 6
"""With one round left, a lead of this many points makes a win e times as likely."""
TOP_SCORE_PACE = 1.4
"""How much faster than the average the highest total grows."""
MOST_ROUNDS_FORESEEN = 8


def worth(view: SeatView, taken: Sequence[int], wants_moon: bool = True) -> float:
    """Points decide early in a game, and the chance of winning it near the end.

    A seat that doesn't want the moon counts one of its own as a near miss.
    """
    is_unwanted = not wants_moon and moon_shooter(taken) == view.seat
    scores = taken if is_unwanted else round_scores(taken, view.rules)
    own = scores[view.seat]
    rivals = (sum(scores) - own) / (view.players - 1)
    chance = win_chance(view, add_scores(view.totals, scores))
    may_end = view.ending.is_reached([max(view.totals) + POINTS_PER_ROUND], view.round_number)
    return (WIN_WORTH_AT_THE_END if may_end else WIN_WORTH) * chance + RIVALS_SHARE * rivals - own


def win_chance(view: SeatView, totals: Sequence[int]) -> float:
    """The chance that the seat wins the game, if this round leaves these `totals`."""
    if view.ending.is_reached(totals, view.round_number):
        return float(view.seat in winners(totals))
    scale = LEAD_SCALE * sqrt(_rounds_left(view, totals))
    odds = [exp((min(totals) - total) / scale) for total in totals]
    return odds[view.seat] / sum(odds)


def _rounds_left(view: SeatView, totals: Sequence[int]) -> float:
    """A time limit seems far off, unless `horizon` has turned it into rounds."""
    if view.ending.rounds is not None:
        return min(view.ending.rounds - view.round_number, MOST_ROUNDS_FORESEEN)
    if view.ending.points is not None:
        pace = TOP_SCORE_PACE * POINTS_PER_ROUND / view.players
        return max(1, min(view.ending.points - max(totals), pace * MOST_ROUNDS_FORESEEN) / pace)
    return MOST_ROUNDS_FORESEEN
