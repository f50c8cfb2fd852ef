"""The addresses that go into mail."""

from django.conf import settings
from django.urls import reverse

from accounts.models import User
from games.engine.rounds import Decision
from games.models import Notice
from games.notifications.tokens import Purpose, seat_token, unsubscribe_token


def page_url(route: str, *arguments: object) -> str:
    return settings.SITE_URL + reverse(route, args=arguments)


def move_url(user: User, seat_id: int, decision: Decision) -> str:
    return page_url("mail_move", seat_token(Purpose.LINK, user.link_key, seat_id, decision))


def answer_url(notice: Notice) -> str:
    """The page behind the buttons of this answer to a reply."""
    if not (notice.user and notice.seat_id and notice.decision):
        raise ValueError(f"{notice} answers no reply.")
    token = seat_token(Purpose.ANSWER, notice.user.link_key, notice.seat_id, notice.decision)
    return page_url("mail_answer", token, notice.pk)


def unsubscribe_url(user: User) -> str:
    return page_url("unsubscribe", unsubscribe_token(user))


def reply_address(user: User, seat_id: int, decision: Decision) -> str:
    """Empty on a site that takes no replies."""
    if not settings.REPLY_ADDRESS:
        return ""
    mailbox, _, domain = settings.REPLY_ADDRESS.rpartition("@")
    return f"{mailbox}+{seat_token(Purpose.REPLY, user.link_key, seat_id, decision)}@{domain}"
