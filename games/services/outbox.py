"""Adds to the outbox. `games.notifications` empties it."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.quiet import next_local_time
from games.models import Notice
from games.services.wake import Task, wake


def enqueue(notices: Sequence[Notice]) -> None:
    """A notice whose key is already there is skipped."""
    if not notices:
        return
    # Sorted, or two games that share digest readers could deadlock on their keys.
    Notice.objects.bulk_create(
        sorted(notices, key=lambda notice: notice.key), ignore_conflicts=True
    )
    now = timezone.now()
    for notice in notices:
        if notice.due_at <= now:
            wake(Task.DELIVER, notice.key)


def next_digest(user: User, after: datetime) -> Notice:
    due_at = next_local_time(user.digest_time, user.zone, after)
    key = f"digest:{user.pk}:{due_at:%Y%m%d%H%M}"
    return Notice(key=key, kind=Notice.Kind.DIGEST, user=user, due_at=due_at)


@transaction.atomic
def reschedule_digest(user: User) -> None:
    """For when a player has changed how or when they want mail."""
    Notice.objects.filter(user=user, kind=Notice.Kind.DIGEST, status=Notice.Status.PENDING).delete()
    if user.turn_mail == User.TurnMail.DIGEST:
        enqueue([next_digest(user, timezone.now())])
