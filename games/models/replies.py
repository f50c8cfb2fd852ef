"""What is kept between a player's replies. None of it may appear in the admin site."""

from django.db import models

from accounts.models import User
from games.engine.rounds import Decision
from games.models.game import Seat


class HeldMove(models.Model):
    """A move that a reply probably meant, kept apart from the seat so that no page changes.

    A stopped one stays until it is due, since the player's time can't run out until then.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    link_key = models.CharField(max_length=40)
    round_number = models.PositiveSmallIntegerField()
    trick_number = models.PositiveSmallIntegerField()
    dominoes = models.CharField(max_length=16)
    plan_change = models.JSONField(null=True, blank=True)
    say = models.TextField(blank=True)
    signature = models.CharField(max_length=64, blank=True)
    signature_is_marked = models.BooleanField(default=False)
    # The key of the notice that tells the player.
    answer_key = models.CharField(max_length=150)
    is_stopped = models.BooleanField(default=False)
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Held move {self.pk}"

    @property
    def decision(self) -> Decision:
        return Decision(self.round_number, self.trick_number)


class SeenSignature(models.Model):
    """The hash of what ended a reply whose move the player then let stand."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=64)
    sightings = models.PositiveSmallIntegerField(default=0)
    is_trusted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="signature_once", fields=["user", "digest"])]

    def __str__(self) -> str:
        return f"Signature {self.pk}"
