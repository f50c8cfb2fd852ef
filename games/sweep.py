"""Everything that is due, found in the database. Any number of sweeps may run at once."""

import logging
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game, HeldMove, Review, Seat
from games.selectors.clubs.due import due_club_ids
from games.services import held_moves, housekeeping
from games.services.absence import run_clocks
from games.services.clubs.locking import catch_up
from games.services.housekeeping import KEEP_FOR, KEEP_OUTAGES_FOR, RETRY_GAP
from games.services.leases import due_keys
from games.services.uptime import note_sweep
from games.services.wake import Task, wake

__all__ = ["KEEP_FOR", "KEEP_OUTAGES_FOR", "RETRY_GAP", "sweep"]

logger = logging.getLogger(__name__)

BATCH = 200


def sweep() -> None:
    now = timezone.now()
    last = note_sweep(now)
    if last and (now.date(), now.hour) != (last.date(), last.hour):
        housekeeping.prune(now)
    _run_held_moves(now)
    for game_id in _oldest(Game.objects.filter(due_at__lte=now), "due_at"):
        try:
            run_clocks(game_id)
        except Exception:
            # One damaged game must not stop the clocks of the rest.
            logger.exception("The clocks of game %s failed", game_id)
            housekeeping.put_off_clocks(game_id, now)
    _run_clubs(now)
    for seat_id in _oldest(Seat.objects.filter(think_at__lte=now), "think_at"):
        wake(Task.THINK, seat_id)
    for seat_id in Review.objects.filter(due_at__lte=now).values_list("seat_id", flat=True)[:BATCH]:
        wake(Task.THINK, seat_id)
    for key in due_keys(now, BATCH):
        wake(Task.DELIVER, key)


def _run_held_moves(now: datetime) -> None:
    due = HeldMove.objects.filter(due_at__lte=now).order_by("due_at")
    for game_id, seat_id in due.values_list("seat__game_id", "seat_id")[:BATCH]:
        try:
            held_moves.run(game_id, seat_id)
        except Exception:
            logger.exception("A held move failed")
            housekeeping.put_off_held_move(seat_id, now)


def _run_clubs(now: datetime) -> None:
    for club_id in due_club_ids(now)[:BATCH]:
        try:
            catch_up(club_id)
        except Exception:
            logger.exception("Club %s failed to count or deal", club_id)
            housekeeping.put_off_club(club_id, now)


def _oldest(rows: QuerySet[Game] | QuerySet[Seat], due_field: str) -> list[int]:
    return list(rows.order_by(due_field).values_list("pk", flat=True)[:BATCH])
