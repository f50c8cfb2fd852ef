"""Time as one player lives it: quiet hours in their own zone, right across clock changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

MAX_QUIET = timedelta(hours=12)


def next_local_time(clock_time: time, zone: ZoneInfo, after: datetime) -> datetime:
    """The first moment past `after` at which clocks in `zone` show `clock_time`."""
    moments = (_moment(day, clock_time, zone) for day in _days_around(after, zone))
    return next(moment for moment in moments if moment > after)


def start_of_day(day: date, zone: ZoneInfo) -> datetime:
    return _moment(day, time.min, zone)


@dataclass(frozen=True)
class QuietHours:
    """A daily span in which nothing is sent and the turn clock stops. It may be empty."""

    zone: ZoneInfo
    start: time | None = None
    end: time | None = None

    @property
    def length(self) -> timedelta:
        if self.start is None or self.end is None:
            return timedelta()
        span = datetime.combine(date.min, self.end) - datetime.combine(date.min, self.start)
        return span % timedelta(days=1)

    def wake_time(self, moment: datetime) -> datetime:
        """`moment` itself, or the end of the quiet hours that it falls in."""
        start, end = next(self._spans(moment), (moment, moment))
        return end if start <= moment else moment

    def add_waking(self, moment: datetime, duration: timedelta) -> datetime:
        """When `duration` of time outside quiet hours will have passed since `moment`."""
        moment = moment.astimezone(UTC)
        for start, end in self._spans(moment):
            awake = max(start - moment, timedelta())
            if duration <= awake:
                break
            moment, duration = end, duration - awake
        return moment + duration

    def waking_between(self, earlier: datetime, later: datetime) -> timedelta:
        earlier, later = earlier.astimezone(UTC), later.astimezone(UTC)
        waking = max(later - earlier, timedelta())
        for start, end in self._spans(earlier):
            if start >= later or not waking:
                break
            waking -= min(end, later) - max(start, earlier)
        return waking

    def _spans(self, after: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Each day's quiet span in UTC, from the first that ends past `after`."""
        if self.start is None or self.end is None or not self.length:
            return
        overnight = timedelta(days=self.end < self.start)
        for day in _days_around(after, self.zone):
            start = _moment(day, self.start, self.zone)
            end = _moment(day + overnight, self.end, self.zone)
            if end > max(start, after):
                yield start, end


def _days_around(moment: datetime, zone: ZoneInfo) -> Iterator[date]:
    today = moment.astimezone(zone).date()
    return (today + timedelta(days=offset) for offset in count(-1))


def _moment(day: date, clock_time: time, zone: ZoneInfo) -> datetime:
    # In UTC, because Python does arithmetic within one zone by the wall clock.
    return datetime.combine(day, clock_time, zone).astimezone(UTC)
