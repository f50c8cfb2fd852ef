from django.utils import timezone

from games.models import Heartbeat


def note_mailbox_visit(*, has_failed: bool) -> None:
    changed = Heartbeat.objects.filter(mailbox_failing_since__isnull=has_failed)
    changed.update(mailbox_failing_since=timezone.now() if has_failed else None)
