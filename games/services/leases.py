"""Who may send what, and how many at once, so that a slow destination delays only itself."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import Case, Exists, F, Max, Q, QuerySet, When, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from games.models import Notice
from games.selectors.outbox import due_notice, next_in_line
from games.services.wake import Task, wake

logger = logging.getLogger(__name__)

# If a worker dies while sending, another takes over after this long.
LEASE = timedelta(seconds=90)
RENEW_SECONDS = 20.0
# How many notices a worker sends at once. The shares below leave room in it for fresh mail.
SENDERS = 8
_SHARES = {Notice.Channel.PUSH.value: 3, Notice.Channel.WEBHOOK.value: 2}
# What has failed once is likely to be slow again.
_SHARES_FOR_RETRIES = {
    Notice.Channel.MAIL.value: 3,
    Notice.Channel.PUSH.value: 2,
    Notice.Channel.WEBHOOK.value: 1,
}
_MOST_WOKEN_FOR_A_READER = 5


def lease(key: str) -> Notice | None:
    """The notice, if it is due and nothing else is on its way to the same destination.

    One that has to wait stays due, and is woken when a sender is free.
    """
    now = timezone.now()
    if not (notice := due_notice(key, now)):
        return None
    # Any other worker's try, or a bounce, has moved `due_at`, so what was read is still true.
    as_read = Notice.objects.filter(pk=notice.pk, status=notice.status, due_at=notice.due_at)
    destination, was_due_at = destination_of(notice), notice.due_at
    if not _take(as_read, destination, now):
        # In line first, so that a sender who finishes now either sees this one or lets it in.
        as_read.update(destination=destination, is_leased=False)
        _due(now).filter(destination=destination, is_leased=True).update(is_leased=False)
        if not _take(as_read, destination, now):
            return None
    notice.destination, notice.is_leased, notice.due_at = destination, True, now + LEASE
    if _is_past_its_share(notice, now):
        _leased(notice).update(is_leased=False, due_at=was_due_at)
        return None
    return notice


@contextmanager
def kept(notice: Notice) -> Iterator[None]:
    """Renews the lease for as long as sending takes, so that no other worker sends it too."""
    is_done = threading.Event()

    def renew() -> None:
        while not is_done.wait(RENEW_SECONDS):
            try:
                _leased(notice).update(due_at=timezone.now() + LEASE)
            except DatabaseError as error:
                logger.warning("The lease of notice %s was not renewed: %s", notice.pk, error)
            connection.close()

    keeper = threading.Thread(target=renew, name="lease", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        is_done.set()
        keeper.join()


def wake_next(finished: Notice) -> None:
    """Calls up a notice that may have been waiting for this one."""
    for key in next_in_line(finished.channel, timezone.now()):
        wake(Task.DELIVER, key)


def due_keys(now: datetime, most: int) -> list[str]:
    """The longest due, but only a few for each reader, so that no backlog hides the others."""
    webhook = Case(When(channel=Notice.Channel.WEBHOOK, then="game_id"))
    reader: list[Case | F] = [
        F("channel"),
        F("user_id"),
        F("invitation__email"),
        F("sent_to"),
        webhook,
    ]
    place = Window(RowNumber(), partition_by=reader, order_by=["due_at", "pk"])
    first = _due(now).annotate(place=place).filter(place__lte=_MOST_WOKEN_FOR_A_READER)
    return list(first.order_by("due_at", "pk").values_list("key", flat=True)[:most])


def throttled_until(notice: Notice, now: datetime) -> datetime:
    """A service that asks one notice to wait means every notice. `now` if it has not asked."""
    if notice.channel == Notice.Channel.MAIL:
        return now
    told_to_wait = Notice.objects.filter(
        status=Notice.Status.PENDING,
        destination=notice.destination,
        trouble=Notice.Trouble.THROTTLED,
        is_leased=False,
    )
    return told_to_wait.aggregate(until=Max("due_at"))["until"] or now


def destination_of(notice: Notice) -> str:
    if notice.channel == Notice.Channel.WEBHOOK:
        return f"webhook:{notice.game_id}"
    if notice.channel == Notice.Channel.PUSH:
        return f"push:{notice.user_id}"
    reader = notice.user or notice.invitation
    return f"mail:{notice.sent_to or (reader.email if reader else notice.pk)}".lower()


def _take(due: QuerySet[Notice], destination: str, now: datetime) -> bool:
    try:
        with transaction.atomic():
            rivals = _on_their_way(now).filter(destination=destination)
            free = due.filter(~Exists(rivals))
            return bool(free.update(destination=destination, is_leased=True, due_at=now + LEASE))
    except IntegrityError:
        return False


def _is_past_its_share(notice: Notice, now: datetime) -> bool:
    """Of several that are leased at the same moment, the first ones stay."""
    if notice.channel not in _SHARES and not notice.attempts:
        return False
    is_ahead = Q(due_at__lt=notice.due_at) | Q(due_at=notice.due_at, pk__lt=notice.pk)
    ahead = _on_their_way(now).filter(is_ahead, channel=notice.channel)
    if notice.channel in _SHARES and ahead.count() >= _SHARES[notice.channel]:
        return True
    retries = ahead.filter(attempts__gt=0)
    return notice.attempts > 0 and retries.count() >= _SHARES_FOR_RETRIES[notice.channel]


def _due(now: datetime) -> QuerySet[Notice]:
    return Notice.objects.filter(status=Notice.Status.PENDING, due_at__lte=now)


def _on_their_way(now: datetime) -> QuerySet[Notice]:
    return Notice.objects.filter(status=Notice.Status.PENDING, is_leased=True, due_at__gt=now)


def _leased(notice: Notice) -> QuerySet[Notice]:
    return Notice.objects.filter(pk=notice.pk, status=Notice.Status.PENDING, is_leased=True)
