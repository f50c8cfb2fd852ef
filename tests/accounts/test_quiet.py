from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from accounts.quiet import MAX_QUIET, QuietHours, next_local_time

LONDON = ZoneInfo("Europe/London")
NIGHTS = QuietHours(LONDON, time(22), time(8))
half_hours = st.builds(time, st.integers(0, 23), st.sampled_from([0, 30]))
zones = st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe"]).map(ZoneInfo)
quiet_hours = st.builds(QuietHours, zones, half_hours, half_hours).filter(
    lambda quiet: quiet.length <= MAX_QUIET
)
near_clock_changes = st.builds(
    lambda day, minutes: utc(2030, *day) + timedelta(minutes=minutes),
    st.sampled_from([(3, 29), (4, 5), (9, 6), (10, 4), (10, 25)]),
    st.integers(0, 3 * 24 * 60),
)


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def test_quiet_hours_end_by_the_local_clock_when_it_changes():
    assert NIGHTS.wake_time(utc(2030, 3, 30, 23)) == utc(2030, 3, 31, 7)
    assert NIGHTS.wake_time(utc(2030, 10, 26, 23)) == utc(2030, 10, 27, 8)
    assert NIGHTS.wake_time(utc(2030, 10, 27, 8)) == utc(2030, 10, 27, 8)


def test_a_daily_time_follows_the_local_clock():
    assert next_local_time(time(8), LONDON, utc(2030, 3, 30, 8)) == utc(2030, 3, 31, 7)


@given(quiet_hours, near_clock_changes, st.integers(1, 7 * 24 * 60))
def test_adding_waking_time_and_measuring_it_agree(quiet, start, minutes):
    duration = timedelta(minutes=minutes)
    end = quiet.add_waking(start, duration)
    assert quiet.waking_between(start, end) == duration
    assert quiet.waking_between(start, end - timedelta(minutes=1)) < duration
    assert quiet.waking_between(start, quiet.wake_time(start)) == timedelta()
