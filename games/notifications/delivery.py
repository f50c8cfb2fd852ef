"""Takes one notice from the outbox to its reader: lease, check, write, send, then mark."""

import logging
from datetime import datetime, timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone

from accounts.models import User
from games.models import Notice
from games.notifications import push, smtp, webhooks
from games.notifications.errors import DeliveryError, NoSuchMailboxError, OvertakenError
from games.notifications.mails import write_mail
from games.notifications.timing import awaits_move, held_until, is_wanted
from games.services import dispatch, mail_stops

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=2)
RETRY_GROWTH = 1.5
LONGEST_RETRY = timedelta(minutes=5)
GIVE_UP_AFTER = timedelta(days=3)


def deliver(key: str) -> None:
    """Safe to call at any time, and from several workers at once."""
    if not (notice := dispatch.lease(key)):
        return
    now = timezone.now()
    try:
        if not is_wanted(notice, now):
            dispatch.close(notice, Notice.Status.DROPPED)
        elif (until := held_until(notice, now)) > now:
            dispatch.hold(notice, until)
        else:
            _SENDERS[Notice.Channel(notice.channel)](notice)
            dispatch.close(notice, Notice.Status.SENT)
    except (OvertakenError, ObjectDoesNotExist):
        dispatch.close(notice, Notice.Status.DROPPED)
    except DeliveryError as error:
        logger.warning("%s (notice %s) failed: %s", notice, notice.pk, error)
        _fail(notice, error, now)
    except Exception as error:
        logger.exception("%s (notice %s) failed", notice, notice.pk)
        _fail(notice, DeliveryError(f"{type(error).__name__}: see the log."), now)


def _send_mail(notice: Notice) -> None:
    mail = write_mail(notice)
    # On record first, since a bounce can come back before the server has said goodbye.
    dispatch.address(notice, mail.to, notice.message_id or smtp.new_message_id())
    smtp.send(mail, notice.message_id)
    if notice.seat_id and mail.chat_through:
        dispatch.note_chat_mailed(notice.seat_id, mail.chat_through)


_SENDERS = {
    Notice.Channel.MAIL: _send_mail,
    Notice.Channel.PUSH: push.send,
    Notice.Channel.WEBHOOK: webhooks.send,
}


def _fail(notice: Notice, error: DeliveryError, now: datetime) -> None:
    if isinstance(error, NoSuchMailboxError):
        mail_stops.stop_mail([notice.message_id], User.MailStop.BOUNCE)
    is_hopeless = now - notice.created_at > GIVE_UP_AFTER and not (
        notice.channel == Notice.Channel.MAIL and awaits_move(notice)
    )
    if error.is_permanent or is_hopeless:
        dispatch.close(notice, Notice.Status.FAILED, str(error))
    else:
        pause = FIRST_RETRY * RETRY_GROWTH ** min(notice.attempts, 20)
        dispatch.retry(notice, timezone.now() + min(pause, LONGEST_RETRY), str(error))
