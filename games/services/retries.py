"""Gives notices that failed another chance, once the operator has mended the cause."""

from collections.abc import Collection

from django.utils import timezone

from games.models import Notice


def retry_notices(notice_ids: Collection[int]) -> int:
    """The next sweep sends them, or drops those whose turn has passed."""
    unsent = (Notice.Status.FAILED, Notice.Status.PENDING)
    return Notice.objects.filter(pk__in=notice_ids, status__in=unsent, is_leased=False).update(
        status=Notice.Status.PENDING, due_at=timezone.now(), attempts=0, closed_at=None
    )
