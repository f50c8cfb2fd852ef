"""A player's review of a round, from the moment that they ask for it."""

from django.db import models
from django.db.models import Q

from accounts.models import User
from games.models.game import Seat


class Review(models.Model):
    """A worker judges one choice at a time, so a review survives it and never holds up a turn."""

    user = models.ForeignKey(User, models.CASCADE, related_name="reviews", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    round_number = models.PositiveSmallIntegerField()
    # The plays that were theirs to choose, counted through the round from 1.
    plays = models.JSONField(default=list, blank=True)
    judged = models.PositiveSmallIntegerField(default=0)
    # The costliest so far, each a stored `Mistake`.
    mistakes = models.JSONField(default=list, blank=True)
    # A worker leases it by moving this on. Null once it is finished, or has failed.
    due_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="review_due", condition=Q(due_at__isnull=False))
        ]
        constraints = [
            models.UniqueConstraint(name="review_once", fields=["user", "seat", "round_number"])
        ]

    def __str__(self) -> str:
        return f"Review of round {self.round_number}"

    @property
    def is_finished(self) -> bool:
        return self.judged == len(self.plays)
