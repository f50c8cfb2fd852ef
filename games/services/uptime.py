"""Signs of life from each part of the site. A gap in them is given back to every turn clock."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Game, Heartbeat, Notice, Outage, Seat
from games.selectors.uptime import OUTAGE_GAP
from games.services import clocks
from games.services.locking import locked_table

logger = logging.getLogger(__name__)

HEARTBEAT_GAP = timedelta(seconds=30)


def note_sweep(now: datetime) -> datetime | None:
    """Returns the heartbeat that this one replaces, if it was due for that."""
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"swept_at": now})[0].swept_at
    return last if _renew("swept_at", "sweep", last, now) else None


def note_web_server() -> None:
    now = timezone.now()
    if last := Heartbeat.objects.values_list("served_at", flat=True).first():
        _renew("served_at", "web server", last, now)
    else:
        Heartbeat.objects.update(served_at=now)


def note_mailbox_visit(*, has_failed: bool) -> None:
    changed = Heartbeat.objects.filter(mailbox_failing_since__isnull=has_failed)
    changed.update(mailbox_failing_since=timezone.now() if has_failed else None)


def _renew(field: str, part: str, last: datetime, now: datetime) -> bool:
    gap = now - last
    if -OUTAGE_GAP < gap < HEARTBEAT_GAP:
        return False
    with transaction.atomic():
        # A rival waits here until the outage is on record, and then finds no row.
        if not Heartbeat.objects.filter(**{field: last}).update(**{field: now}):
            return False
        if gap > OUTAGE_GAP:
            logger.warning("No %s ran for %s, so turn clocks get that time back", part, gap)
            Outage.objects.create(started_at=last, ended_at=now)
    running = Game.objects.filter(pk__in=Seat.objects.exclude(clock_from=None).values("game_id"))
    if gap > OUTAGE_GAP:
        # Only to show the new deadlines: each is worked out again before it is enforced.
        running.exclude(due_at__lte=now).update(due_at=now)
    elif now < last:
        logger.warning("The server's clock was put back %s, so turn clocks start again", -gap)
        _wind_back(now)
        for game_id in running.values_list("pk", flat=True):
            _start_clocks_again(game_id)
    return True


def _wind_back(now: datetime) -> None:
    """What was noted by a clock that ran fast would hide outages and hold up work."""
    Outage.objects.filter(started_at__gte=now).delete()
    pending = Notice.objects.filter(status=Notice.Status.PENDING)
    for rows, fields in (
        (Outage.objects.all(), ["ended_at"]),
        (Heartbeat.objects.all(), ["swept_at", "served_at", "mailbox_failing_since"]),
        (Game.objects.all(), ["paused_at", "due_at"]),
        (Seat.objects.all(), ["awaited_since", "think_at", "nudged_at", "kept_since"]),
        (Notice.objects.all(), ["created_at", "closed_at"]),
        (pending.exclude(kind=Notice.Kind.DIGEST), ["due_at"]),
    ):
        for field in fields:
            rows.filter(**{f"{field}__gt": now}).update(**{field: now})


def _start_clocks_again(game_id: int) -> None:
    with locked_table(game_id) as table:
        for seat in table.seats:
            if seat.clock_from:
                clocks.stop_clock(table, seat, keeps_time=False)
                clocks.restart_clock(table, seat)
        table.touch()
