"""Refusals about mail, push and chat channels."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class MailRefusal:
    mail_is_stopped = Phrase(_("Mail to your address is stopped. Resume it first."))
    address_unverified = Phrase(_("Verify your email address first."))
    too_many_tests = Phrase(_("You can send %(most)d tests an hour."))
    unknown_push_service = Phrase(_("This browser uses a push service that the site doesn't know."))
    unreadable_push_keys = Phrase(_("This browser's push keys can't be read."))
    not_a_webhook = Phrase(
        _(
            "That isn't a Discord or Slack webhook. It should start with "
            "https://discord.com/api/webhooks/ or https://hooks.slack.com/services/."
        )
    )
