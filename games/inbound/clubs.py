"""Sitting out, coming back and leaving, in reply to a club's mail or to one of its games'."""

import hashlib
from collections.abc import Callable

from django.db import transaction

from accounts.models import User
from games.inbound.reading.commands import read_request
from games.inbound.reading.message import Incoming
from games.inbound.reading.requests import Word, Writer
from games.models import Club
from games.notifications.tokens import NO_GAME, Ticket
from games.selectors.clubs.views import club_view, my_clubs
from games.selectors.held_moves import trusted_signatures
from games.selectors.mail import is_own_address
from games.selectors.tables import TableView
from games.services import mail_settings, replies
from games.services.clubs import membership
from games.services.clubs.answers import send_answer
from games.services.errors import RefusedError
from games.services.replies import Answer
from games.voice.answers import Told
from games.voice.clubs.news import ClubNews, Outlook, outlook
from games.voice.facts import Fact
from games.voice.refusals import ClubRefusal

ACTIONS: dict[Word, Callable[[int, User], None]] = {
    Word.SIT_OUT: membership.sit_out,
    Word.DEAL_IN: membership.deal_in,
    Word.LEAVE_CLUB: membership.leave_club,
}


def obey_at_table(word: Word, ticket: Ticket, table: TableView) -> Answer:
    """A mail from outside any club will do, if the player has only one."""
    mine = [club.id for club in my_clubs(ticket.user.pk)]
    club_id = table.game.club_id or (mine[0] if len(mine) == 1 else None)
    if club_id is None:
        raise RefusedError(ClubRefusal.no_club_meant())
    _act(word, club_id, ticket.user)
    said = outlook(club_view(club_id, ticket.user.pk, or_left=True))
    # The position comes too only as a reminder that this game still waits for them.
    is_for_account = ticket.decision == NO_GAME or not table.is_my_move
    return Answer(Outlook.club_heading(), said, is_for_account=is_for_account)


@transaction.atomic
def take_member_reply(user: User, club_id: int, incoming: Incoming) -> None:
    key = hashlib.sha256(f"{incoming.fingerprint}:club:{club_id}:{user.pk}".encode()).hexdigest()
    if not replies.is_first_delivery(key):
        return
    if incoming.failed_authentication or not is_own_address(user, incoming.sender):
        news = [ClubNews.club_reply_not_yours()]
    else:
        news = _obey(user, club_id, incoming)
    if not incoming.wants_no_answer:
        send_answer(user, club_id, news, key, incoming.thread)


def _obey(user: User, club_id: int, incoming: Incoming) -> list[Fact]:
    names, signatures = (user.name, incoming.sender_name), trusted_signatures(user.pk)
    writer = Writer(names, signatures=signatures, language=user.language)
    request = read_request(incoming.typed, writer, "" if incoming.typed else incoming.subject)
    # A bare yes or no does nothing: in reply to our answer, it could mean either.
    word = Word.DEAL_IN if request is Word.REMATCH else request
    if word is Word.UNSUBSCRIBE:
        mail_settings.unsubscribe(user)
        return [Told.mail_off()]
    if not (isinstance(word, Word) and word in ACTIONS):
        return [ClubNews.club_reply_unread()]
    try:
        _act(word, club_id, user)
    except RefusedError as refusal:
        return [refusal.fact]
    return []


def _act(word: Word, club_id: int, user: User) -> None:
    try:
        ACTIONS[word](club_id, user)
    except Club.DoesNotExist:
        raise RefusedError(ClubRefusal.not_in_club()) from None
