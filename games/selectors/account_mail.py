"""What has become of a code or a reset link."""

from datetime import datetime, timedelta
from enum import StrEnum

from django.conf import settings

from games.models import Notice


class MailState(StrEnum):
    SENDING = "sending"
    DELAYED = "delayed"
    SENT = "sent"
    REFUSED = "refused"
    GIVEN_UP = "given-up"


def is_worth_sending(notice: Notice, now: datetime) -> bool:
    """Until its code runs out. One that has been closed has no code left to send."""
    life = timedelta(seconds=settings.ACCOUNT_LOGIN_TIMEOUT)
    return bool(notice.secrets) and now - notice.created_at < life


def mail_state(key: str) -> MailState | None:
    if not (notice := Notice.objects.filter(key=key).first()):
        return None
    if notice.status == Notice.Status.PENDING:
        return MailState.DELAYED if notice.last_error else MailState.SENDING
    if notice.status == Notice.Status.FAILED or "stopped" in notice.details:
        return MailState.REFUSED
    return MailState.SENT if notice.status == Notice.Status.SENT else MailState.GIVEN_UP
