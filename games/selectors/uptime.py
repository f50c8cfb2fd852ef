from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Heartbeat, Outage

# A longer silence from the sweep or the web server means that the site was down.
OUTAGE_GAP = timedelta(minutes=2)


def mailbox_failing_since() -> datetime | None:
    """When replies stopped being readable, if they still aren't."""
    if not settings.IMAP_URL:
        return None
    return Heartbeat.objects.values_list("mailbox_failing_since", flat=True).first()


def web_server_down_since() -> datetime | None:
    """When the last web process stopped, if none is back. Only Celery's sweep can outlive them."""
    if not settings.REDIS_URL:
        return None
    silent = Heartbeat.objects.filter(served_at__lt=timezone.now() - OUTAGE_GAP)
    return silent.values_list("served_at", flat=True).first()


def downtime_after(moment: datetime) -> list[tuple[datetime, datetime]]:
    """In order and without overlap, though the sweep and the web server each report their own."""
    spans: list[tuple[datetime, datetime]] = []
    for outage in Outage.objects.filter(ended_at__gt=moment).order_by("started_at"):
        if outage.ended_at > moment:
            spans.append((max(moment, outage.started_at), outage.ended_at))
            moment = outage.ended_at
    return spans
