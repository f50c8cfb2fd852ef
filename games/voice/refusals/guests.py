"""Refusals about answering an invitation by its mail."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class GuestRefusal:
    guest_must_sign_in = Phrase(
        _("This address has an account that isn’t verified. Sign in with a mailed code to join.")
    )
    guest_switched_off = Phrase(_("The account with this address is switched off."))
