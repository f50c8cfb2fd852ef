"""A notice's way through the outbox. Nothing here holds a lock while something is sent."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import User
from games.models import Notice, Seat
from games.selectors.mail import digest_game_ids
from games.services.leases import LEASE, lease
from games.services.outbox import enqueue, next_digest

__all__ = ["LEASE", "lease"]

_MOST_ATTEMPTS_COUNTED = 32_000
_ERROR_LENGTH = 300


def address(notice: Notice, recipient: str, message_id: str, reply_to: str = "") -> None:
    _pending(notice).update(sent_to=recipient, message_id=message_id, reply_to=reply_to)
    notice.sent_to, notice.message_id = recipient, message_id


def hold(notice: Notice, until: datetime) -> None:
    _pending(notice).update(due_at=until, last_error="", is_leased=False)


def retry(notice: Notice, due_at: datetime, error: str, trouble: str = "") -> None:
    _pending(notice).update(
        due_at=due_at,
        is_leased=False,
        attempts=min(notice.attempts + 1, _MOST_ATTEMPTS_COUNTED),
        last_error=error[:_ERROR_LENGTH],
        trouble=trouble,
    )


@transaction.atomic
def close(notice: Notice, status: Notice.Status, error: str = "", trouble: str = "") -> None:
    now, user = timezone.now(), notice.user
    _pending(notice).update(
        status=status,
        closed_at=now,
        secrets={},
        is_leased=False,
        trouble=trouble or notice.trouble,
        attempts=notice.attempts + (status != Notice.Status.DROPPED),
        last_error=error[:_ERROR_LENGTH],
    )
    is_digest = notice.kind == Notice.Kind.DIGEST
    if is_digest and user and user.turn_mail == User.TurnMail.DIGEST and digest_game_ids(user.pk):
        enqueue([next_digest(user, now)])


def handed_over(message_ids: Collection[str]) -> QuerySet[Notice]:
    """Those that a server has taken, or may have: a bounce can outrun the record of sending."""
    return Notice.objects.filter(
        message_id__in=[each for each in message_ids if each],
        status__in=(Notice.Status.SENT, Notice.Status.PENDING),
    )


def take_back(notice: Notice, resend_at: datetime | None, error: str, trouble: str) -> None:
    """Undoes the sending of a mail that bounced.

    It goes again under a new Message-ID, so a second copy of the bounce counts for nothing.
    """
    rows = handed_over([notice.message_id]).filter(pk=notice.pk)
    outcome = (
        {"status": Notice.Status.PENDING, "due_at": resend_at, "closed_at": None, "message_id": ""}
        if resend_at
        else {"status": Notice.Status.FAILED, "closed_at": timezone.now(), "secrets": {}}
    )
    attempts = min(notice.attempts + notice.is_leased, _MOST_ATTEMPTS_COUNTED)
    rows.update(
        is_leased=False,
        attempts=attempts,
        last_error=error[:_ERROR_LENGTH],
        trouble=trouble,
        **outcome,
    )


def release_held(user: User) -> None:
    """Have what is held for this player looked at again. What is being sent is left alone."""
    now = timezone.now()
    held = Notice.objects.filter(user=user, status=Notice.Status.PENDING, due_at__gt=now + LEASE)
    held.exclude(kind=Notice.Kind.DIGEST).update(due_at=now)


def note_chat_mailed(seat_id: int, number: int) -> None:
    Seat.objects.filter(pk=seat_id).update(chat_mailed=Greatest("chat_mailed", number))


def _pending(notice: Notice) -> QuerySet[Notice]:
    """Nothing, once a bounce has taken it back."""
    return Notice.objects.filter(
        pk=notice.pk, status=Notice.Status.PENDING, message_id=notice.message_id
    )
