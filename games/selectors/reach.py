"""Whether, and how soon, a reminder would reach a player."""

from datetime import datetime
from enum import Enum, auto

from django.conf import settings

from accounts.models import User
from games.selectors.mail import can_be_mailed


class Reach(Enum):
    AT_ONCE = auto()
    AFTER_QUIET_HOURS = auto()
    BY_DIGEST = auto()
    NO_MAIL_SERVER = auto()
    NEVER = auto()


def reach_of(user: User, now: datetime) -> Reach:
    if not user.has_push:
        if user.turn_mail == User.TurnMail.NONE or not can_be_mailed(user):
            return Reach.NEVER
        if not settings.EMAIL_URL:
            return Reach.NO_MAIL_SERVER
        if user.turn_mail == User.TurnMail.DIGEST:
            return Reach.BY_DIGEST
    return Reach.AFTER_QUIET_HOURS if user.quiet_hours.wake_time(now) > now else Reach.AT_ONCE
