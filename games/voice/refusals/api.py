"""Refusals about the API and its tokens."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class ApiRefusal:
    wrong_token = Phrase(_("Send a token from Settings, as “Authorization: Bearer TOKEN”."))
    not_found = Phrase(_("There is no such address, or you have no seat in that game."))
    malformed = Phrase(_("The request can’t be read: %(problem)s"))
    too_many_requests = Phrase(_("An account can make %(most)d requests a minute."))
    token_name_taken = Phrase(
        _("You already have a token called “%(name)s”. Revoke it, or choose another name.")
    )
    too_many_tokens = Phrase(_("You can have %(most)d tokens. Revoke one first."))
