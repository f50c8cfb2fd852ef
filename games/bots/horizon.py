"""A time limit as a number of rounds, for computer players, who have no clock."""

from dataclasses import replace
from datetime import datetime
from math import ceil, floor

from games.engine.scoring import Ending
from games.engine.views import SeatView


def with_end_in_sight(
    view: SeatView, now: datetime, started_at: datetime | None = None
) -> SeatView:
    """`view`, in a game that ends after the last round that its time limit leaves room for.

    That is judged by the pace since `started_at`, once there is half a round to go by.
    """
    limit, finished = view.ending.time, view.round_number - 1
    if limit is None:
        return view
    if now >= limit:
        return replace(view, ending=Ending(rounds=view.round_number))
    played = finished + len(view.played) / len(view.size.dominoes)
    if started_at is None or now <= started_at or played < 1 / 2:
        return view
    at_the_limit = played * ((limit - started_at) / (now - started_at))
    last = ceil(at_the_limit) if view.ending.finish_round else floor(at_the_limit)
    return replace(view, ending=Ending(rounds=max(last, view.round_number)))
