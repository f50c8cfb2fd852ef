"""What is to be sent, and what has been received."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.engine.rounds import Decision
from games.models.game import Game, Seat
from games.models.invitation import Invitation


class Notice(models.Model):
    """An intent to tell someone something. The words are chosen when it is sent."""

    class Kind(models.TextChoices):
        TURN = "turn"
        REMINDER = "reminder"
        NUDGE = "nudge"
        WARNING = "warning"
        STAND_IN = "stand-in"
        STILL_PAUSED = "still-paused"
        END_PROPOSED = "end-proposed"
        RESULT = "result"
        NEWS = "news"
        INVITATION = "invitation"
        DIGEST = "digest"
        ANSWER = "answer"
        TEST = "test"
        ACCOUNT = "account"
        GUEST_ANSWER = "guest-answer"
        CLUB = "club"
        CLUB_ANSWER = "club-answer"

    class Channel(models.TextChoices):
        MAIL = "mail"
        PUSH = "push"
        WEBHOOK = "webhook"

    class Status(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    class Trouble(models.TextChoices):
        """Whose it was that a notice did not get through."""

        REFUSED = "refused", "The site was turned away"
        SERVER = "server", "A server is down or busy"
        THROTTLED = "throttled", "The service asked for a pause"
        RECIPIENT = "recipient", "The recipient's mailbox"
        UNCLEAR = "unclear"

    SITES_TROUBLE = (Trouble.REFUSED, Trouble.SERVER)

    key = models.CharField(max_length=150, unique=True)
    kind = models.CharField(max_length=12, choices=Kind)
    channel = models.CharField(max_length=10, choices=Channel, default=Channel.MAIL)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    invitation = models.ForeignKey(
        Invitation, models.CASCADE, null=True, blank=True, related_name="+"
    )
    round_number = models.PositiveSmallIntegerField(null=True, blank=True)
    trick_number = models.PositiveSmallIntegerField(null=True, blank=True)
    details = models.JSONField(default=dict, blank=True)
    # A code or a reset link, erased when the notice closes.
    secrets = models.JSONField(default=dict, blank=True, editable=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    # A worker leases the row by moving this on.
    due_at = models.DateTimeField(default=timezone.now)
    is_leased = models.BooleanField(default=False)
    # An address, a player's devices or a game's webhook. Set when a worker first looks.
    destination = models.CharField(max_length=300, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    last_error = models.CharField(max_length=300, blank=True)
    # The last that it met. This stays once it is sent, so that its reader gets the time back.
    trouble = models.CharField(max_length=10, choices=Trouble, blank=True)
    message_id = models.CharField(max_length=255, blank=True)
    sent_to = models.EmailField(blank=True)
    # For a mail program that answers the From address instead.
    reply_to = models.CharField(max_length=320, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="notice_due", condition=Q(status="pending")),
            models.Index(fields=["message_id"], name="notice_message_id"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["destination"],
                condition=Q(status="pending", is_leased=True),
                name="one_notice_at_a_time_to_a_destination",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} by {self.channel}"

    @property
    def decision(self) -> Decision | None:
        if self.round_number is None or self.trick_number is None:
            return None
        return Decision(self.round_number, self.trick_number)


class ReceivedMail(models.Model):
    """Remembers a reply, so that a second delivery of it counts for nothing."""

    fingerprint = models.CharField(max_length=128, unique=True)
    # Set for a reply that chose or stopped a move: the seat and decision, and its Date header.
    about = models.CharField(max_length=40, blank=True, db_index=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.fingerprint
