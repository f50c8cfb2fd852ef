"""What a worker reads of the outbox, for each notice that it sends."""

from datetime import datetime

from django.db import connection
from django.db.models import Q

from games.models import Notice
from games.selectors.compiled import CompiledQuery, argument, columns_of
from games.selectors.seating import load_seating

_COLUMNS = columns_of(Notice)
_PENDING = Notice.objects.filter(status=Notice.Status.PENDING)
_DUE = _PENDING.filter(due_at__lte=argument("now"))
_BUSY = _PENDING.filter(is_leased=True, due_at__gt=argument("now")).values("destination")

_BY_KEY = CompiledQuery(_DUE.filter(key=argument("key")), *_COLUMNS)
_IN_LINE = CompiledQuery(
    _DUE.filter(channel=argument("channel"))
    .exclude(Q(destination="") | Q(destination__in=_BUSY))
    .order_by("attempts", "pk")[:2],
    "key",
)
_LATER = CompiledQuery(
    Notice.objects.filter(
        seat=argument("seat_id"),
        channel=argument("channel"),
        status__in=(Notice.Status.PENDING, Notice.Status.SENT),
        pk__gt=argument("notice_id"),
    ),
    *("kind", "round_number", "trick_number"),
)


def due_notice(key: str, now: datetime) -> Notice | None:
    if not (rows := _BY_KEY.rows(key=key, now=now)):
        return None
    notice = Notice.from_db(connection.alias, _COLUMNS, rows[0])
    if notice.game_id and notice.seat_id:
        notice.game, seats = load_seating(notice.game_id)
        for seat in seats:
            if seat.pk == notice.seat_id:
                notice.seat = seat
            if seat.user and seat.user_id == notice.user_id:
                notice.user = seat.user
    return notice


def next_in_line(channel: str, now: datetime) -> list[str]:
    """The keys of the first two that had to wait, and whose destinations are free now."""
    return [key for (key,) in _IN_LINE.rows(channel=channel, now=now)]


def later_kinds(notice: Notice) -> set[str]:
    """Of the newer notices about the same decision, by the same channel, sent or yet to be."""
    rows = _LATER.rows(seat_id=notice.seat_id or 0, channel=notice.channel, notice_id=notice.pk)
    return {kind for kind, *about in rows if about == [notice.round_number, notice.trick_number]}
