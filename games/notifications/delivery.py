"""Takes one notice from the outbox to its reader: lease, check, write, send, then mark."""

import logging

from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone

from games.models import Notice
from games.notifications import push, smtp, webhooks
from games.notifications.errors import DeliveryError, OvertakenError
from games.notifications.mails import write_mail
from games.notifications.setbacks import (
    FIRST_RETRY,
    GIVE_UP_AFTER,
    LONGEST_RETRY,
    RETRY_GROWTH,
    note_failure,
)
from games.notifications.timing import awaits_move, held_until, is_wanted
from games.services import dispatch, leases
from games.services.absence import run_clocks

__all__ = ["FIRST_RETRY", "GIVE_UP_AFTER", "LONGEST_RETRY", "RETRY_GROWTH", "deliver"]

logger = logging.getLogger(__name__)


def deliver(key: str) -> None:
    """Safe to call at any time, and from several workers at once."""
    if not (notice := leases.lease(key)):
        return
    now = timezone.now()
    try:
        if not is_wanted(notice, now):
            dispatch.close(notice, Notice.Status.DROPPED)
        elif (until := max(held_until(notice, now), leases.throttled_until(notice, now))) > now:
            dispatch.hold(notice, until)
        else:
            with leases.kept(notice):
                _SENDERS[Notice.Channel(notice.channel)](notice)
            dispatch.close(notice, Notice.Status.SENT)
    except (OvertakenError, ObjectDoesNotExist):
        dispatch.close(notice, Notice.Status.DROPPED)
    except DeliveryError as error:
        logger.warning("%s (notice %s) failed: %s", notice, notice.pk, error)
        note_failure(notice, error)
    except Exception as error:
        logger.exception("%s (notice %s) failed", notice, notice.pk)
        note_failure(notice, DeliveryError(f"{type(error).__name__}: see the log."))
    leases.wake_next(notice)


def _send_mail(notice: Notice) -> None:
    if notice.trouble and notice.game_id and awaits_move(notice):
        # The delay may have moved the deadline that this mail is about to give.
        run_clocks(notice.game_id)
    mail = write_mail(notice)
    # On record first, since a bounce can come back before the server has said goodbye.
    dispatch.address(notice, mail.to, notice.message_id or smtp.new_message_id(), mail.reply_to)
    smtp.send(mail, notice.message_id, smtp.thread_id(notice.game_id) if notice.game_id else "")
    if notice.seat_id and mail.chat_through:
        dispatch.note_chat_mailed(notice.seat_id, mail.chat_through)


_SENDERS = {
    Notice.Channel.MAIL: _send_mail,
    Notice.Channel.PUSH: push.send,
    Notice.Channel.WEBHOOK: webhooks.send,
}
