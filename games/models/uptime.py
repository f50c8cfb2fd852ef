"""When the site was running, so that an outage costs no player their time."""

from django.db import models


class Heartbeat(models.Model):
    """A single row, which the sweep and the web server keep fresh."""

    swept_at = models.DateTimeField()
    served_at = models.DateTimeField(null=True, blank=True)
    mailbox_failing_since = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Swept at {self.swept_at}"


class Outage(models.Model):
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Down from {self.started_at} to {self.ended_at}"
