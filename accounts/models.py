"""A player's account, preferences and devices."""

import secrets
from datetime import date, time
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.quiet import QuietHours

NAME_LENGTH = 30


def new_link_key() -> str:
    return secrets.token_hex(20)


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.strip().lower(), **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    class TurnMail(models.TextChoices):
        EACH = "each", _("A mail at each turn")
        DIGEST = "digest", _("One daily digest of all my games")
        NONE = "none", _("No mail")

    class MailStop(models.TextChoices):
        BOUNCE = "bounce", _("Mail to this address bounced")
        COMPLAINT = "complaint", _("Our mail was reported as spam")

    class Away(models.TextChoices):
        WAIT = "wait"
        PLAY = "play"

    class QuietChoice(models.TextChoices):
        SUGGESTED = "suggested"
        CHOSEN = "chosen"

    email = models.EmailField(unique=True)
    name = models.CharField("display name", max_length=NAME_LENGTH)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    date_joined = models.DateTimeField(default=timezone.now)

    language = models.CharField(max_length=16, blank=True, help_text="Empty until it is known.")
    time_zone = models.CharField(max_length=64, blank=True, help_text="Empty until it is known.")
    quiet_start = models.TimeField(null=True, blank=True)
    quiet_end = models.TimeField(null=True, blank=True)
    # Empty until quiet hours have been suggested to the player, or chosen or declined by them.
    quiet_choice = models.CharField(max_length=10, choices=QuietChoice, blank=True)
    turn_mail = models.CharField(max_length=10, choices=TurnMail, default=TurnMail.EACH)
    digest_time = models.TimeField(default=time(8))
    move_receipts = models.BooleanField(default=False)
    auto_play = models.BooleanField(default=True)
    # Play safe for me, in each game with no choice of its own. Null until taken or declined.
    habit_choice = models.BooleanField(null=True, blank=True)
    numerals = models.BooleanField(default=False)
    shows_presence = models.BooleanField(default=True)
    # For the games that start meanwhile. Each game under way has its own copy, on the seat.
    away = models.CharField(max_length=4, choices=Away, blank=True)
    away_until = models.DateTimeField(null=True, blank=True)
    # Until they have played a round to its end, practice aside.
    is_beginner = models.BooleanField(default=True, editable=False)

    # Signs the links and reply addresses in this player's mail; a new key revokes them all.
    link_key = models.CharField(max_length=40, default=new_link_key, editable=False)
    # Made by the link in an invitation, which may have been forwarded, and no code typed since.
    opened_by_link = models.BooleanField(default=False, editable=False)
    mail_stopped = models.CharField(max_length=10, choices=MailStop, blank=True)
    # Whether any push subscription exists, kept here to spare each move a query.
    has_push = models.BooleanField(default=False, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def back_on(self) -> date | None:
        """None unless they are away now."""
        until = self.away_until
        return until.astimezone(self.zone).date() if until and until > timezone.now() else None

    @property
    def quiet_hours(self) -> QuietHours:
        return QuietHours(self.zone, self.quiet_start, self.quiet_end)


class PushSubscription(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.URLField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=200)
    auth = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"


class ApiToken(models.Model):
    """Lets a program play as its owner."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name
