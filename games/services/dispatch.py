"""A notice's way through the outbox. Nothing here holds a lock while something is sent."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import User
from games.models import Notice, Seat
from games.selectors.mail import digest_game_ids
from games.services.outbox import enqueue, next_digest

# If a worker dies while sending, another takes over after this long.
LEASE = timedelta(seconds=90)
_MOST_ATTEMPTS_COUNTED = 32_000
_ERROR_LENGTH = 300


def lease(key: str) -> Notice | None:
    """The notice, if it is due and no other worker has it."""
    now = timezone.now()
    due = Notice.objects.filter(key=key, status=Notice.Status.PENDING, due_at__lte=now)
    if not due.update(due_at=now + LEASE):
        return None
    rows = Notice.objects.select_related("user", "game", "seat", "invitation")
    return rows.filter(key=key).first()


def address(notice: Notice, recipient: str, message_id: str) -> None:
    notice.sent_to, notice.message_id = recipient, message_id
    _pending(notice).update(sent_to=recipient, message_id=message_id)


def hold(notice: Notice, until: datetime) -> None:
    _pending(notice).update(due_at=until, last_error="")


def retry(notice: Notice, due_at: datetime, error: str) -> None:
    attempts = min(notice.attempts + 1, _MOST_ATTEMPTS_COUNTED)
    _pending(notice).update(due_at=due_at, attempts=attempts, last_error=error[:_ERROR_LENGTH])


@transaction.atomic
def close(notice: Notice, status: Notice.Status, error: str = "") -> None:
    now, user = timezone.now(), notice.user
    _pending(notice).update(
        status=status,
        closed_at=now,
        attempts=notice.attempts + (status != Notice.Status.DROPPED),
        last_error=error[:_ERROR_LENGTH],
    )
    is_digest = notice.kind == Notice.Kind.DIGEST
    if is_digest and user and user.turn_mail == User.TurnMail.DIGEST and digest_game_ids(user.pk):
        enqueue([next_digest(user, now)])


def release_held(user: User) -> None:
    """Have what is held for this player looked at again. What is being sent is left alone."""
    now = timezone.now()
    held = Notice.objects.filter(user=user, status=Notice.Status.PENDING, due_at__gt=now + LEASE)
    held.exclude(kind=Notice.Kind.DIGEST).update(due_at=now)


def note_chat_mailed(seat_id: int, number: int) -> None:
    Seat.objects.filter(pk=seat_id).update(chat_mailed=Greatest("chat_mailed", number))


def _pending(notice: Notice) -> QuerySet[Notice]:
    return Notice.objects.filter(pk=notice.pk, status=Notice.Status.PENDING)
