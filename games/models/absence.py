"""How long a table has been asked to wait."""

from django.db import models

from games.models.game import Seat


class Absence(models.Model):
    """A spell of "wait for me". Coming back early moves its end."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="absences")
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Away from {self.started_at} to {self.ended_at}"
