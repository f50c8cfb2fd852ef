"""Takes one notice from the outbox to its reader: lease, check, write, send, then mark."""

import logging
from datetime import datetime

from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone

from games.models import Notice
from games.notifications import push, smtp, together, webhooks
from games.notifications.errors import DeliveryError, OvertakenError
from games.notifications.mails import shared_mail, write_mail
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
        elif (until := _goes_at(notice, now)) > now:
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


def _goes_at(notice: Notice, now: datetime) -> datetime:
    holds = (held_until, leases.throttled_until, together.gathers_until)
    return max(hold(notice, now) for hold in holds)


def _send_mail(notice: Notice) -> None:
    others = together.companions(notice, timezone.now())
    for each in (notice, *others):
        if each.trouble and each.game_id and awaits_move(each):
            # The delay may have moved the deadline that this mail is about to give.
            run_clocks(each.game_id)
    if shared := others and shared_mail(notice, others):
        mail, chat_through = shared
    else:
        mail = write_mail(notice)
        chat_through = {notice: mail.chat_through}
    # On record first, since a bounce can come back before the server has said goodbye.
    dispatch.address(notice, mail.to, notice.message_id or smtp.new_message_id(), mail.reply_to)
    smtp.send(mail, notice.message_id, smtp.thread_id(notice.game_id) if notice.game_id else "")
    for each, number in chat_through.items():
        if each.seat_id and number:
            dispatch.note_chat_mailed(each.seat_id, number)
        if each is not notice:
            dispatch.address(each, mail.to, notice.message_id, mail.reply_to)
            dispatch.close(each, Notice.Status.SENT)


_SENDERS = {
    Notice.Channel.MAIL: _send_mail,
    Notice.Channel.PUSH: push.send,
    Notice.Channel.WEBHOOK: webhooks.send,
}
