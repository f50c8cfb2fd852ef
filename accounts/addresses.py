"""A player's email address: whether it is verified, and what follows when it changes."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from accounts.models import User, new_link_key

ADDRESS_LENGTH = 254
_SESSION_KEY = "address_is_verified"
_ASKED_CHANGE = "asked_address_change"


def needs_verifying(user: User) -> bool:
    """With no mail server, mail is only saved to a folder, so any address will do."""
    verified = EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True)
    return bool(settings.EMAIL_URL) and not verified.exists()


def visitor_needs_verifying(request: HttpRequest) -> bool:
    """Every page asks, so the answer is kept in the session."""
    if not settings.EMAIL_URL or not request.user.is_authenticated:
        return False
    if _SESSION_KEY not in request.session:
        request.session[_SESSION_KEY] = not needs_verifying(request.user)
    return not request.session[_SESSION_KEY]


def forget_verification(request: HttpRequest) -> None:
    request.session.pop(_SESSION_KEY, None)


def is_taken(address: str, by_other_than: User) -> bool:
    return User.objects.filter(email=address).exclude(pk=by_other_than.pk).exists()


def is_unclaimed(user: User) -> bool:
    """A sign-up that was never finished, and so may not be the work of the address's owner."""
    return user.last_login is None and needs_verifying(user)


def note_asked_change(request: HttpRequest, user: User, address: str) -> None:
    request.session[_ASKED_CHANGE] = [user.email, address]


def was_change_asked(request: HttpRequest, user: User, address: str) -> bool:
    """Whether this browser asked to move the account there, from the address that it has now."""
    return bool(request.session.get(_ASKED_CHANGE) == [user.email, address])


def note_code_arrived(user: User) -> None:
    """An earlier bounce, perhaps from a mistyped address, no longer counts."""
    if user.mail_stopped == User.MailStop.BOUNCE:
        user.mail_stopped = ""
        user.save(update_fields=["mail_stopped"])


def leave_old_address(user: User) -> None:
    """Mail already sent there can no longer make a move, and its bounces no longer count."""
    user.link_key, user.mail_stopped = new_link_key(), ""
    user.save(update_fields=["link_key", "mail_stopped"])


@transaction.atomic
def change_unverified(user: User, address: str) -> EmailAddress:
    """For a site with no mail server, where a code would never arrive."""
    user.email = address
    user.save(update_fields=["email"])
    leave_old_address(user)
    EmailAddress.objects.filter(user=user).delete()
    return EmailAddress.objects.create(user=user, email=address, primary=True)
