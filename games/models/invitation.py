"""Invitations."""

from django.db import models
from django.utils import timezone

from accounts.models import NAME_LENGTH, User
from games.models.game import Game, Seat, new_token


class Invitation(models.Model):
    """To an address, or by name to a `user` whose address the others are not shown.

    Closed ones are kept: they count toward a daily limit, and their links still explain themselves.
    """

    class ClosedAs(models.TextChoices):
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    # The vacated seat on offer, once the game is under way.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    sender = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    email = models.EmailField(blank=True, db_index=True)
    # What the sender typed beside the address, if anything.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Empty unless the sender picked another than their own.
    language = models.CharField(max_length=16, blank=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    is_open = models.BooleanField(default=True)
    # Empty for one that was taken up, or that closed because no seat was left.
    closed_as = models.CharField(max_length=10, choices=ClosedAs, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.user.name if self.user else self.email

    @property
    def inviter(self) -> User | None:
        """The host stands behind an invitation whose sender has deleted their account."""
        return self.sender or self.game.host

    @property
    def written_in(self) -> str:
        """For a guest who has no language of their own yet."""
        return self.language or (self.inviter.language if self.inviter else "")
