"""Signs of life from each part of the site. A gap in them is given back to every turn clock."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Game, Heartbeat, Outage, Seat
from games.selectors.uptime import OUTAGE_GAP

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
    if now - last < HEARTBEAT_GAP:
        return False
    with transaction.atomic():
        # A rival waits here until the outage is on record, and then finds no row.
        if not Heartbeat.objects.filter(**{field: last}).update(**{field: now}):
            return False
        if now - last <= OUTAGE_GAP:
            return True
        logger.warning("No %s ran for %s, so turn clocks get that time back", part, now - last)
        Outage.objects.create(started_at=last, ended_at=now)
    # Only to show the new deadlines: each is worked out again before it is enforced.
    running = Seat.objects.filter(deadline__isnull=False).values("game_id")
    Game.objects.filter(pk__in=running, due_at__gt=now).update(due_at=now)
    return True
