"""A player's choices about mail."""

import secrets
from dataclasses import asdict, dataclass
from datetime import time, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.addresses import needs_verifying
from accounts.models import User, new_link_key
from games.models import Notice
from games.services.dispatch import release_held
from games.services.errors import LimitError, RefusedError
from games.services.mail_stops import resend_waiting_turns
from games.services.outbox import enqueue, reschedule_digest
from games.services.preferences import review_deadlines
from games.voice.refusals import MailRefusal

TESTS_AN_HOUR = 5


@dataclass(frozen=True)
class MailChoices:
    turn_mail: str
    digest_time: time
    quiet_start: time | None
    quiet_end: time | None
    move_receipts: bool


def save_choices(user: User, choices: MailChoices) -> None:
    changes = {name: new for name, new in asdict(choices).items() if new != getattr(user, name)}
    changes["quiet_choice"] = User.QuietChoice.CHOSEN
    with transaction.atomic():
        for name, new in changes.items():
            setattr(user, name, new)
        user.save(update_fields=changes)
        release_held(user)
        if changes.keys() & {"turn_mail", "digest_time"}:
            reschedule_digest(user)
        if changes.get("turn_mail") == User.TurnMail.EACH:
            resend_waiting_turns(user)
    if changes.keys() & {"quiet_start", "quiet_end"}:
        review_deadlines(user)


@transaction.atomic
def unsubscribe(user: User) -> None:
    user.turn_mail = User.TurnMail.NONE
    user.save(update_fields=["turn_mail"])
    reschedule_digest(user)


@transaction.atomic
def revoke_links(user: User) -> None:
    """Every link and reply address sent so far stops working."""
    user.link_key = new_link_key()
    user.save(update_fields=["link_key"])
    resend_waiting_turns(user)


@transaction.atomic
def send_test(user: User) -> None:
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.mail_stopped:
        raise RefusedError(MailRefusal.mail_is_stopped())
    if needs_verifying(user):
        raise RefusedError(MailRefusal.address_unverified())
    recent = Notice.objects.filter(
        user=user,
        kind=Notice.Kind.TEST,
        channel=Notice.Channel.MAIL,
        created_at__gt=timezone.now() - timedelta(hours=1),
    )
    if recent.count() >= TESTS_AN_HOUR:
        raise LimitError(MailRefusal.too_many_tests(most=TESTS_AN_HOUR))
    channels = [Notice.Channel.MAIL, *([Notice.Channel.PUSH] if user.has_push else [])]
    enqueue(
        [
            Notice(key=f"test:{secrets.token_hex(8)}", kind=Notice.Kind.TEST, channel=by, user=user)
            for by in channels
        ]
    )
