"""What becomes of a notice that did not get through: another try, or none."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Notice
from games.notifications.errors import DeliveryError, NoSuchMailboxError, ThrottledError
from games.notifications.timing import awaits_move
from games.services import dispatch, mail_stops

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=2)
RETRY_GROWTH = 1.5
LONGEST_RETRY = timedelta(minutes=5)
# A mail that bounces has used up some of the site's quota and good name, so these are far apart.
FIRST_RESEND = timedelta(minutes=15)
LONGEST_RESEND = timedelta(hours=6)
GIVE_UP_AFTER = timedelta(days=3)


def note_failure(notice: Notice, error: DeliveryError) -> None:
    """For a notice that could not be handed over."""
    if isinstance(error, NoSuchMailboxError):
        mail_stops.stop_mail([notice.message_id], User.MailStop.BOUNCE)
    now = timezone.now()
    is_a_turn = notice.channel == Notice.Channel.MAIL and awaits_move(notice)
    if error.is_permanent or (_is_old(notice, now) and not is_a_turn):
        dispatch.close(notice, Notice.Status.FAILED, str(error), error.trouble)
        return
    pause = min(FIRST_RETRY * RETRY_GROWTH ** min(notice.attempts, 20), LONGEST_RETRY)
    if isinstance(error, ThrottledError):
        pause = max(pause, error.wait)
    dispatch.retry(notice, now + pause, str(error), error.trouble)


@transaction.atomic
def note_bounce(message_ids: Collection[str], error: DeliveryError) -> None:
    """For mail that was handed over and then came back. Only mail that we sent is acted on."""
    if isinstance(error, NoSuchMailboxError):
        mail_stops.stop_mail(message_ids, User.MailStop.BOUNCE)
    now = timezone.now()
    for notice in dispatch.handed_over(message_ids):
        logger.warning("%s (notice %s) came back: %s", notice, notice.pk, error)
        is_owed = awaits_move(notice) and error.trouble in Notice.SITES_TROUBLE
        # The code or link in an account's mail is erased once it is sent.
        is_spent = notice.kind == Notice.Kind.ACCOUNT or (_is_old(notice, now) and not is_owed)
        if error.is_permanent or is_spent:
            dispatch.take_back(notice, None, str(error), error.trouble)
        else:
            pause = FIRST_RESEND * 2 ** min(max(notice.attempts - 1, 0), 10)
            dispatch.take_back(notice, now + min(pause, LONGEST_RESEND), str(error), error.trouble)


def _is_old(notice: Notice, now: datetime) -> bool:
    return now - notice.created_at > GIVE_UP_AFTER
