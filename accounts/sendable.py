"""The one check on a typed address: mail for it must go to just that address."""

from django.core.exceptions import ValidationError
from django.core.mail.message import sanitize_address
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from accounts.addresses import ADDRESS_LENGTH


def checked_address(typed: str) -> str:
    """The address as it is stored. Raises `ValidationError`, whose code names the cause."""
    address = typed.strip().lower()
    if len(address) > ADDRESS_LENGTH:
        words = _("An email address has at most %(most)d characters.")
        raise ValidationError(words, "too_long", {"most": ADDRESS_LENGTH})
    validate_email(address)
    if not is_sendable(address):
        words = _("Mail can't be sent to that address as it is written. Check its spelling.")
        raise ValidationError(words, "unsendable")
    return address


def is_sendable(address: str) -> bool:
    """Whether the address that a mail server would be given reads back as this one."""
    try:
        given = sanitize_address(address, "utf-8").lower()
        mailbox, at, domain = given.rpartition("@")
        return address.lower() in (given, mailbox + at + domain.encode().decode("idna"))
    except ValueError:
        return False
