from datetime import datetime

from django.conf import settings

from games.models import Heartbeat


def mailbox_failing_since() -> datetime | None:
    """When replies stopped being readable, if they still aren't."""
    if not settings.IMAP_URL:
        return None
    return Heartbeat.objects.values_list("mailbox_failing_since", flat=True).first()
