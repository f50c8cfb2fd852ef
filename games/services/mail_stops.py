"""Stopping mail to an address that bounces or complains, and starting it again."""

import hashlib
from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Notice, Seat
from games.selectors.mail import digest_game_ids
from games.services.outbox import enqueue


@transaction.atomic
def stop_mail(message_ids: Collection[str], reason: User.MailStop) -> None:
    """Acts only on mail that we sent, once for each, and only if the address is still in use."""
    ours = Notice.objects.filter(message_id__in=[each for each in message_ids if each])
    for notice in ours.exclude(details__has_key="stopped"):
        notice.details["stopped"] = reason.value
        notice.save(update_fields=["details"])
        if user := User.objects.filter(email=notice.sent_to).first():
            user.mail_stopped = reason
            user.save(update_fields=["mail_stopped"])
            # Held until the player resumes their mail or changes their address.
            resend_waiting_turns(user, occasion=f"stopped{notice.pk}")


@transaction.atomic
def resume_mail(user: User) -> None:
    user.mail_stopped = ""
    user.save(update_fields=["mail_stopped"])
    resend_waiting_turns(user)


def resend_waiting_turns(user: User, occasion: str = "") -> None:
    """For when their mail never arrived, or no longer works.

    Once an `occasion`, or else once a minute for each set of links.
    """
    links = hashlib.sha256(user.link_key.encode()).hexdigest()[:8]
    occasion = occasion or f"{timezone.now():%Y%m%d%H%M}:{links}"
    seats = Seat.objects.filter(user=user, game_id__in=digest_game_ids(user.pk))
    enqueue(
        [
            Notice(
                key=f"turn:mail:{seat.pk}:again:{occasion}",
                kind=Notice.Kind.TURN,
                user=user,
                game_id=seat.game_id,
                seat=seat,
                round_number=seat.awaited_round,
                trick_number=seat.awaited_trick,
            )
            for seat in seats
        ]
    )
