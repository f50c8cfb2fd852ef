"""Moments and days, on the reader's clock."""

from datetime import date, datetime, timedelta

from django.utils import dateformat, timezone
from django.utils.translation import pgettext

_NEAR = timedelta(days=6)


def when(moment: datetime) -> str:
    """Short, for a page: it is read as soon as it is worded."""
    if timedelta() <= moment - timezone.now() < _NEAR:
        return _formatted(moment, pgettext("time format, as in Tue 14:00", "D H:i"))
    return _formatted(moment, pgettext("time format, as in 5 Jan, 14:00", "j M, H:i"))


def when_in_full(moment: datetime) -> str:
    """For mail, which may be read days later and somewhere else."""
    return _formatted(
        moment, pgettext("time format, as in Tuesday 5 January, 14:00 CET", "l j F, H:i T")
    )


def day(calendar_day: date) -> str:
    return dateformat.format(calendar_day, pgettext("date format, as in Tue 5 Jan", "D j M"))


def dated(moment: datetime) -> str:
    """The day of something that may be years ago."""
    return _formatted(moment, pgettext("date format, as in 5 Jan 2027", "j M Y"))


def _formatted(moment: datetime, pattern: str) -> str:
    return dateformat.format(timezone.localtime(moment), pattern)
