"""Why a message or a note was refused."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class TalkRefusal:
    empty_message = Phrase(_("Type a message first."))
    message_too_long = Phrase(_("A message has at most %(most)d characters."))
    link_cannot_chat = Phrase(
        _("This link can’t post now. Use the one in your latest mail, or go to the table.")
    )
    chat_is_full = Phrase(_("This chat is full, at %(most)d messages."))
    chatting_too_fast = Phrase(_("You can send %(most)d messages a minute."))
    notes_too_long = Phrase(_("Notes have at most %(most)d characters."))
    notes_changed_elsewhere = Phrase(
        _(
            "Your notes were changed on another page, so these weren't saved. "
            "Look at the saved notes, and save again to replace them."
        )
    )
