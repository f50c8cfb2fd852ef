"""How a mail has fared, read from its notice, for the player who had it sent."""

from datetime import timedelta
from enum import StrEnum

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games.models import Invitation, Notice
from games.selectors.mail import can_be_mailed

# Longer than a worker leases a notice for.
_SOON = timedelta(minutes=5)


class MailState(StrEnum):
    SENDING = "sending"
    HELD = "held"
    DELAYED = "delayed"
    SENT = "sent"
    UNDELIVERED = "undelivered"
    UNWANTED = "unwanted"
    NO_SERVER = "no_server"
    FORGOTTEN = "forgotten"

    @property
    def is_pending(self) -> bool:
        return self in (MailState.SENDING, MailState.HELD, MailState.DELAYED)


def mail_state(notice: Notice | None) -> MailState:
    """Gives no cause, so it is the same whether or not the address has an account."""
    if not settings.EMAIL_URL:
        return MailState.NO_SERVER
    if notice is None:
        return MailState.FORGOTTEN
    if notice.status == Notice.Status.PENDING:
        is_late = notice.last_error or notice.due_at > timezone.now() + _SOON
        return MailState.DELAYED if is_late else MailState.SENDING
    has_gone = notice.status == Notice.Status.SENT and "stopped" not in notice.details
    return MailState.SENT if has_gone else MailState.UNDELIVERED


def invitation_state(invitation: Invitation, latest: Notice | None) -> MailState:
    """More can be said of a guest invited by name, who is known to have an account."""
    state, guest, now = mail_state(latest), invitation.user, timezone.now()
    if guest and (state.is_pending or state == MailState.UNDELIVERED):
        if guest.turn_mail == User.TurnMail.NONE or not can_be_mailed(guest):
            return MailState.UNWANTED
        if state.is_pending and guest.quiet_hours.wake_time(now) > now:
            return MailState.HELD
    return state


def invitation_mails(game_id: int) -> dict[int | None, list[Notice]]:
    """The mails of each open invitation, oldest first."""
    mails: dict[int | None, list[Notice]] = {}
    rows = Notice.objects.filter(
        kind=Notice.Kind.INVITATION, invitation__game_id=game_id, invitation__is_open=True
    )
    for notice in rows.order_by("pk"):
        mails.setdefault(notice.invitation_id, []).append(notice)
    return mails


def latest_test(user: User) -> Notice | None:
    tests = Notice.objects.filter(user=user, kind=Notice.Kind.TEST, channel=Notice.Channel.MAIL)
    return tests.order_by("pk").last()
