"""Everything that is due, found in the database. Any number of sweeps may run at once."""

import logging
from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game, HeldMove, Notice, Outage, ReceivedMail, Seat
from games.services import held_moves
from games.services.absence import run_clocks
from games.services.leases import due_keys
from games.services.uptime import note_sweep
from games.services.wake import Task, wake

logger = logging.getLogger(__name__)

BATCH = 200
RETRY_GAP = timedelta(minutes=5)
KEEP_FOR = timedelta(days=30)
# Outlasts the longest turn: three weeks away, then a week's limit at half speed.
KEEP_OUTAGES_FOR = timedelta(days=90)


def sweep() -> None:
    now = timezone.now()
    last = note_sweep(now)
    if last and (now.date(), now.hour) != (last.date(), last.hour):
        _prune(now)
    _run_held_moves(now)
    for game_id in _oldest(Game.objects.filter(due_at__lte=now), "due_at"):
        try:
            run_clocks(game_id)
        except Exception:
            # One damaged game must not stop the clocks of the rest.
            logger.exception("The clocks of game %s failed", game_id)
            Game.objects.filter(pk=game_id).update(due_at=now + RETRY_GAP)
    for seat_id in _oldest(Seat.objects.filter(think_at__lte=now), "think_at"):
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
            due.filter(seat_id=seat_id).update(due_at=now + RETRY_GAP)


def _oldest(rows: QuerySet[Game] | QuerySet[Seat], due_field: str) -> list[int]:
    return list(rows.order_by(due_field).values_list("pk", flat=True)[:BATCH])


def _prune(now: datetime) -> None:
    old = now - KEEP_FOR
    closed = Notice.objects.filter(created_at__lt=old).exclude(status=Notice.Status.PENDING)
    # An open invitation's state is read from its mail.
    closed.exclude(invitation__is_open=True).delete()
    ReceivedMail.objects.filter(created_at__lt=old).delete()
    Outage.objects.filter(ended_at__lt=now - KEEP_OUTAGES_FOR).delete()
    Session.objects.filter(expire_date__lt=now).delete()
