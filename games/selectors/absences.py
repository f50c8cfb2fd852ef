"""How much longer a table can be asked to wait for one seat."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from accounts.quiet import start_of_day
from games.models import Absence

MOST_WAITING = timedelta(weeks=3)
WAITING_WINDOW = timedelta(days=90)

Span = tuple[datetime, datetime]


def may_wait_until(seat_id: int, now: datetime, until: datetime) -> bool:
    return _fits(_past_waits(seat_id, now), now, until)


def last_day_back(seat_id: int, now: datetime, zone: ZoneInfo) -> date | None:
    """The latest return date that "wait for me" would accept now, if any."""
    waits, today = _past_waits(seat_id, now), now.astimezone(zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(MOST_WAITING.days + 1, 0, -1))
    return next((day for day in days if _fits(waits, now, start_of_day(day, zone))), None)


def _past_waits(seat_id: int, now: datetime) -> list[Span]:
    """Cut off at `now`, since a new date replaces the rest of a wait that is running."""
    recent = Absence.objects.filter(seat_id=seat_id, ended_at__gt=now - WAITING_WINDOW)
    return [(each.started_at, min(each.ended_at, now)) for each in recent]


def _fits(waits: Sequence[Span], now: datetime, until: datetime) -> bool:
    # No window holds more waiting than the one that ends with the new wait.
    opens = until - WAITING_WINDOW
    spans = (end - max(start, opens) for start, end in waits if end > opens)
    return sum(spans, until - now) <= MOST_WAITING
