"""An invitation, and our answer to a reply to one."""

from dataclasses import replace
from urllib.parse import urlsplit

from django.utils.translation import gettext

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Domino
from games.models import Invitation, Notice
from games.notifications import links
from games.notifications.answers import rules_asked_for
from games.notifications.layout import Mail, language_url, lay_out
from games.notifications.positions import describe_ending
from games.selectors.invited import Guest, guest_of
from games.selectors.mail import invitation_card
from games.selectors.offers import waits_for_next_deal
from games.voice.answers import worded
from games.voice.guests import GuestTold
from games.voice.reader import reading_in
from games.voice.terms import live_sitting


def invitation_mail(notice: Notice) -> Mail:
    invitation = _invitation(notice)
    guest = guest_of(invitation)
    with reading_in(guest.language):
        return _inviting(notice, invitation, guest)


def guest_answer_mail(notice: Notice) -> Mail:
    invitation = _invitation(notice)
    guest = guest_of(invitation)
    with reading_in(guest.language):
        return _answering(notice, invitation, guest)


def _inviting(notice: Notice, invitation: Invitation, guest: Guest) -> Mail:
    card = invitation_card(invitation.pk)
    reply_to, seat = links.guest_reply_address(invitation), invitation.seat
    must_wait = seat and waits_for_next_deal(seat, invitation.user_id, invitation.pk)
    mail = lay_out(
        "invitation",
        notice.user or card.address,
        gettext("%(name)s invites you to play Unlucky 7s") % {"name": card.sender},
        card=card,
        costly=(BIG_SISTER, LITTLE_SISTER, Domino(7, 7), Domino(7, 3), Domino(7, 0)),
        ending=describe_ending(card.ending, notice.user.zone if notice.user else card.sender_zone),
        wait=GuestTold.would_join_at_next_deal() if must_wait else "",
        live=live_sitting(card.turn_limit),
        join_url=links.guest_url(invitation),
        language_url=_footer_url(invitation, guest),
        takes_replies=bool(reply_to),
    )
    return replace(mail, reply_to=reply_to)


def _answering(notice: Notice, invitation: Invitation, guest: Guest) -> Mail:
    answer, game = notice.details, invitation.game
    heading = worded(answer["heading"])
    mail = lay_out(
        "guest_answer",
        guest.account or guest.address,
        f"{heading}: {game.name}",
        game_name=game.name,
        heading=heading,
        answer={"wants_help": answer["wants_help"], "rules": rules_asked_for(answer, game.rules)},
        sentences=[worded(each) for each in answer["sentences"]],
        join_url=links.guest_url(invitation) if invitation.is_open else "",
        language_url=_footer_url(invitation, guest),
        table_url=guest.account and guest.place and links.own_url(guest.account, "game", game.pk),
    )
    reply_to = links.guest_reply_address(invitation)
    return replace(mail, reply_to=reply_to, in_reply_to=answer["in_reply_to"])


def _footer_url(invitation: Invitation, guest: Guest) -> str:
    """A newcomer has no account to keep a language, so they choose on their way to their seat."""
    if guest.account:
        return language_url(guest.account)
    return f"{language_url(None)}?next={urlsplit(links.guest_url(invitation)).path}"


def _invitation(notice: Notice) -> Invitation:
    if notice.invitation is None:
        raise Invitation.DoesNotExist
    return notice.invitation
