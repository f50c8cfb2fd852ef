"""Who has the table in front of them. It comes from open pages alone, and never from a move."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

# A visible table reports in more often than this.
PRESENCE_LASTS = timedelta(seconds=45)


def present(seats: Iterable[tuple[int, datetime | None, bool | None]]) -> frozenset[int]:
    """Each seat is its position, when it last reported in, and whether its player shows that."""
    lately = timezone.now() - PRESENCE_LASTS
    return frozenset(position for position, at, shows in seats if shows and at and at > lately)
