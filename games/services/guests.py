"""Answering an invitation from its mail, which proves the address that it was sent to."""

from dataclasses import dataclass
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.addresses import needs_verifying
from accounts.languages import learn_language
from accounts.models import User
from games.models import Game, Invitation, Notice
from games.services import lobby
from games.services.errors import RefusedError
from games.services.outbox import enqueue
from games.services.preferences import learn_time_zone
from games.services.replies import ANSWERS_A_DAY, Answer
from games.voice.refusals import GuestRefusal


@dataclass(frozen=True)
class Newcomer:
    """What an account is made from, if the address has none."""

    name: str
    time_zone: str = ""
    came_by_link: bool = False
    language: str = ""


@transaction.atomic
def accept(invitation: Invitation, newcomer: Newcomer) -> tuple[User, bool]:
    """Seats the address's account, and says whether it was made just now."""
    # The game first, as in every other write.
    Game.objects.select_for_update(no_key=True).get(pk=invitation.game_id)
    user, is_new = (invitation.user, False) if invitation.user else _account(invitation, newcomer)
    if not user.is_active:
        raise RefusedError(GuestRefusal.guest_switched_off())
    # Whoever made an unverified account may not be the address's owner.
    if needs_verifying(user):
        raise RefusedError(GuestRefusal.guest_must_sign_in())
    learn_language(user, newcomer.language or invitation.written_in)
    lobby.join(invitation.token, user)
    return user, is_new


def _account(invitation: Invitation, newcomer: Newcomer) -> tuple[User, bool]:
    fields = {
        "name": newcomer.name,
        "password": make_password(None),
        "opened_by_link": newcomer.came_by_link,
    }
    user, is_new = User.objects.get_or_create(email=invitation.email, defaults=fields)
    if is_new:
        EmailAddress.objects.create(
            user=user, email=user.email, primary=True, verified=bool(settings.EMAIL_URL)
        )
        learn_time_zone(user, newcomer.time_zone)
    return user, is_new


def send_answer(invitation: Invitation, answer: Answer, key: str, signature: str = "") -> None:
    """`signature` is the digest of what stood under the first line of the reply."""
    today = _answers(invitation).filter(created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() < ANSWERS_A_DAY:
        notice = Notice(
            key=f"guest-answer:{key}",
            kind=Notice.Kind.GUEST_ANSWER,
            game_id=invitation.game_id,
            invitation=invitation,
            details=answer.stored | {"signature": signature},
        )
        enqueue([notice])


def has_signed_so(invitation: Invitation, signature: str) -> bool:
    return _answers(invitation).filter(details__signature=signature).exists()


def _answers(invitation: Invitation) -> QuerySet[Notice]:
    return Notice.objects.filter(kind=Notice.Kind.GUEST_ANSWER, invitation=invitation)
