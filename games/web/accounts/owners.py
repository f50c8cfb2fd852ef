"""What follows when a code or a reset link shows who owns an address."""

from typing import Any

from allauth.account.signals import authentication_step_completed
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import addresses
from accounts.models import User
from games.services import ownership

_OPENED_HERE = "opened_by_link"


def note_opened_here(request: HttpRequest, user: User) -> None:
    request.session[_OPENED_HERE] = user.pk


@receiver(authentication_step_completed)
def welcome_owner(request: HttpRequest, user: User, method: str, **step: Any) -> None:
    is_reset = method == "password_reset"
    if not (is_reset or (method == "code" and step.get("email") == user.email)):
        return
    addresses.note_code_arrived(user)
    if user.opened_by_link and request.session.get(_OPENED_HERE) == user.pk:
        ownership.confirm_owner(user)
    elif user.opened_by_link:
        ownership.shut_out_others(user, keep_password=is_reset)
        words = _(
            "In case your invitation was passed on, we have signed out the browser that opened "
            "it. Links in earlier mail no longer work, so any waiting move is asked for again."
        )
        messages.info(request, words)
    elif not is_reset and user.has_usable_password() and addresses.is_unclaimed(user):
        ownership.shut_out_others(user)
        words = _(
            "A sign-up with this address was never finished, so its password has been removed. "
            "You can add one in Settings."
        )
        messages.info(request, words)
