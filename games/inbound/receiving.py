"""The one way in for mail, whether by IMAP, a provider's webhook or `receive-mail`."""

import hashlib
import logging
import re

from django.db import transaction

from games.inbound import answers
from games.inbound.bounces import take_report
from games.inbound.clubs import take_member_reply
from games.inbound.guests import take_guest_reply
from games.inbound.reading.message import Incoming, UnreadableMailError, read_message
from games.inbound.reading.mime import MAX_HEADERS, Fault
from games.inbound.replying import is_mere_reaction, read, take_reply
from games.models import Game, Notice
from games.notifications.club_tokens import find_member
from games.notifications.guest_tokens import find_invitation
from games.notifications.smtp import MESSAGE_ID_MARK
from games.notifications.tokens import TOKEN_PATTERN, Purpose, Ticket, find_ticket
from games.selectors.mail import is_own_address
from games.selectors.tables import player_table
from games.services import replies

logger = logging.getLogger(__name__)

MOST_TOKENS_TRIED = 5
_HEAD_BYTES = 1024 * 1024
_REPLY_ADDRESS = re.compile(rf"\+({TOKEN_PATTERN})@")
_NEEDED_HEADER = re.compile(
    rb"^(?:[\w-]{0,20}(?:to|recipient)|from|cc|subject|date|message-id|return-path|precedence"
    rb"|list-id|auto-submitted|x-auto[\w-]{0,30}|authentication-results):.*+(?:\n[ \t].*+)*+",
    re.IGNORECASE | re.MULTILINE,
)


def receive(raw: bytes) -> bool:
    """Deal with one message, and say whether it had to do with the game.

    If this raises, nothing has changed, and the message should be offered again.
    """
    incoming, fault = _read(raw)
    tokens = _REPLY_ADDRESS.findall(" ".join(incoming.recipients))[:MOST_TOKENS_TRIED]
    if incoming.report:
        take_report(incoming.report)
    if not incoming.is_automatic:
        tried = tokens or _answered(incoming)
        tickets = (find_ticket(Purpose.REPLY, each) for each in tried)
        invitations = (find_invitation(Purpose.GUEST_REPLY, each) for each in tried)
        members = (find_member(Purpose.MEMBER_REPLY, each) for each in tried)
        if ticket := next(filter(None, tickets), None):
            _take_reply(incoming, ticket, fault)
        elif invitation := next(filter(None, invitations), None):
            take_guest_reply(invitation, incoming)
        elif member := next(filter(None, members), None):
            take_member_reply(*member, incoming)
        else:
            logger.info("A message with no working reply address was ignored")
    return bool(tokens) or MESSAGE_ID_MARK.encode() in raw


def _read(raw: bytes) -> tuple[Incoming, Fault | None]:
    """Of a message past the limits, only a few headers are read, to tell its sender so."""
    try:
        incoming = read_message(raw)
        return incoming, Fault.SEALED if incoming.is_sealed else None
    except UnreadableMailError as error:
        logger.warning("A message was refused: %s", error.fault)
        fault = error.fault
    head = re.split(rb"\n\r?\n", raw[:_HEAD_BYTES], maxsplit=1)[0]
    try:
        return read_message(b"\n".join(_NEEDED_HEADER.findall(head)[:MAX_HEADERS])), fault
    except UnreadableMailError:
        return read_message(b""), fault


def _answered(incoming: Incoming) -> list[str]:
    """The token of the mail that this answers, for a program that ignores Reply-To."""
    if not incoming.in_reply_to:
        return []
    sent = Notice.objects.filter(message_id=incoming.in_reply_to)
    return _REPLY_ADDRESS.findall(sent.values_list("reply_to", flat=True).first() or "")


def _take_reply(incoming: Incoming, ticket: Ticket, fault: Fault | None) -> None:
    delivery = f"{incoming.fingerprint}:{ticket.seat_id}:{tuple(ticket.decision)}"
    key = hashlib.sha256(delivery.encode()).hexdigest()
    is_player = not incoming.failed_authentication and is_own_address(ticket.user, incoming.sender)
    try:
        with transaction.atomic():
            if not replies.is_first_delivery(key):
                return
            if is_player:
                take_reply(ticket, incoming, fault, key)
            elif not (incoming.wants_no_answer or is_mere_reaction(incoming)):
                request = read(ticket, incoming, player_table(ticket.game_id, ticket.user.pk))
                answer = answers.ask_to_confirm(ticket, incoming, request)
                replies.send_answer(ticket.user, ticket.seat_id, ticket.decision, answer, key)
    except Game.DoesNotExist:
        logger.info("A reply from a player who has just left was ignored")
