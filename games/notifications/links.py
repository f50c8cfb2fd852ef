"""The addresses that go into mail."""

from django.conf import settings
from django.urls import reverse

from accounts.models import User
from games.engine.rounds import Decision
from games.models import Invitation, Notice
from games.notifications.club_tokens import member_token
from games.notifications.guest_tokens import guest_token
from games.notifications.tokens import NO_GAME, Purpose, row_token, seat_token, unsubscribe_token

READER_PARAMETER = "for"


def page_url(route: str, *arguments: object) -> str:
    return settings.SITE_URL + reverse(route, args=arguments)


def own_url(user: User, route: str, *arguments: object) -> str:
    """A page that needs a sign-in. Opened without one, it offers `user` a code in one tap."""
    token = row_token(Purpose.READER, user.link_key, user.pk)
    return f"{page_url(route, *arguments)}?{READER_PARAMETER}={token}"


def guest_url(invitation: Invitation) -> str:
    """With no mail server the operator passes mail on, so its link can prove no address."""
    if not settings.EMAIL_URL:
        return page_url("join", invitation.token)
    return page_url("invited", invitation.token, guest_token(Purpose.GUEST_LINK, invitation))


def rematch_url(user: User, seat_id: int) -> str:
    return page_url("mail_rematch", seat_token(Purpose.REMATCH, user.link_key, seat_id, NO_GAME))


def move_url(user: User, seat_id: int, decision: Decision) -> str:
    return page_url("mail_move", seat_token(Purpose.LINK, user.link_key, seat_id, decision))


def answer_url(notice: Notice) -> str:
    """The page behind the buttons of this answer to a reply."""
    if not (notice.user and notice.seat_id and notice.decision):
        raise ValueError(f"{notice} answers no reply.")
    token = seat_token(Purpose.ANSWER, notice.user.link_key, notice.seat_id, notice.decision)
    return page_url("mail_answer", token, notice.pk)


def shortcuts_url(user: User, seat_id: int, decision: Decision) -> str:
    return page_url("mail_shortcuts", seat_token(Purpose.LINK, user.link_key, seat_id, decision))


def member_url(user: User, member_id: int) -> str:
    return page_url("mail_member", member_token(Purpose.MEMBER_LINK, user, member_id))


def unsubscribe_url(user: User) -> str:
    return page_url("unsubscribe", unsubscribe_token(user))


def reply_address(user: User, seat_id: int, decision: Decision) -> str:
    return _reply_address(seat_token(Purpose.REPLY, user.link_key, seat_id, decision))


def guest_reply_address(invitation: Invitation) -> str:
    return _reply_address(guest_token(Purpose.GUEST_REPLY, invitation))


def member_reply_address(user: User, member_id: int) -> str:
    return _reply_address(member_token(Purpose.MEMBER_REPLY, user, member_id))


def _reply_address(token: str) -> str:
    """Empty on a site that takes no replies."""
    mailbox, _, domain = settings.REPLY_ADDRESS.rpartition("@")
    return f"{mailbox}+{token}@{domain}" if settings.REPLY_ADDRESS else ""
