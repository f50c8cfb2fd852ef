"""Whether a player whom a game awaits has been kept from hearing of it by the site's trouble."""

from datetime import datetime, timedelta

from django.db.models import Q

from games.models import Notice, Seat
from games.selectors.mail import can_be_mailed

ABOUT_A_MOVE = (Notice.Kind.TURN, Notice.Kind.REMINDER, Notice.Kind.NUDGE, Notice.Kind.WARNING)


def untold_until(seat: Seat, now: datetime, benefit_of_doubt: timedelta) -> datetime | None:
    """When the first mail got through after such trouble, or `now` if none has yet.

    Trouble that may be the player's own counts for `benefit_of_doubt` at most.
    """
    if not (seat.user and seat.awaited_since):
        return None
    mails = list(
        Notice.objects.filter(
            Q(seat=seat, kind__in=ABOUT_A_MOVE, created_at__gte=seat.awaited_since)
            | Q(kind=Notice.Kind.DIGEST),
            Q(closed_at=None) | Q(closed_at__gte=seat.awaited_since),
            user=seat.user,
            channel=Notice.Channel.MAIL,
        )
    )
    sent = (mail.closed_at for mail in mails if mail.status == Notice.Status.SENT)
    told_at = min(filter(None, sent), default=None)
    troubles = {mail.trouble for mail in mails if mail.created_at <= (told_at or now)}
    if troubles.intersection(Notice.SITES_TROUBLE):
        latest = now
    elif Notice.Trouble.UNCLEAR in troubles:
        latest = min(now, seat.awaited_since + benefit_of_doubt)
    else:
        return None
    if told_at:
        return min(told_at, latest)
    is_still_trying = any(
        mail.status == Notice.Status.PENDING and mail.trouble != Notice.Trouble.RECIPIENT
        for mail in mails
    )
    return latest if is_still_trying and can_be_mailed(seat.user) else None
