"""What became of a mail that a player had sent: an invitation, or a test."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.selectors.sendings import MailState
from games.voice.words import listed

_STATES = {
    MailState.SENDING: _("Sending the mail…"),
    MailState.HELD: _("Mail held until their quiet hours end"),
    MailState.DELAYED: _("Mail delayed. We’ll try again."),
    MailState.SENT: _("Mail sent"),
    MailState.UNDELIVERED: _("Mail not delivered"),
    MailState.UNWANTED: _("Gets no mail from this site"),
    MailState.NO_SERVER: _("Not mailed: this site sends no mail"),
    MailState.FORGOTTEN: _("Invited over a month ago"),
}


def state_in_brief(state: MailState) -> str:
    return str(_STATES[state])


def invited(guests: Sequence[str], state: MailState) -> str:
    """Promises no mail that has yet to be accepted."""
    match state:
        case MailState.NO_SERVER:
            words = gettext("Invited %(guests)s, but this site sends no mail: pass the link on.")
        case MailState.UNWANTED:
            words = ngettext(
                "Invited %(guests)s, who gets no mail from this site: pass the link on.",
                "Invited %(guests)s, who get no mail from this site: pass the link on.",
                len(guests),
            )
        case MailState.HELD:
            words = gettext("Invited %(guests)s. The mail waits until their quiet hours end.")
        case _:
            words = gettext("Invited %(guests)s. The list below shows whether the mail goes out.")
    return words % {"guests": listed(guests)}


def already_invited(guests: Sequence[str]) -> str:
    return ngettext(
        "%(guests)s was already invited, so nothing new was sent.",
        "%(guests)s were already invited, so nothing new was sent.",
        len(guests),
    ) % {"guests": listed(guests)}
