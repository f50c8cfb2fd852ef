"""The one way in for mail, whether by IMAP, a provider's webhook or `receive-mail`."""

import hashlib
import logging
import re
from dataclasses import replace

from django.db import transaction

from games.inbound import answers
from games.inbound.bounces import take_report
from games.inbound.obeying import obey
from games.inbound.reading.commands import read_request
from games.inbound.reading.message import Incoming, UnreadableMailError, read_message
from games.models import Game
from games.notifications.smtp import MESSAGE_ID_MARK
from games.notifications.tokens import TOKEN_PATTERN, Purpose, Ticket, find_ticket
from games.selectors.mail import is_own_address
from games.services import replies
from games.services.replies import Answer

logger = logging.getLogger(__name__)

MOST_TOKENS_TRIED = 5
_HEAD_BYTES = 64 * 1024
_REPLY_ADDRESS = re.compile(rf"\+({TOKEN_PATTERN})@")
_SAFE_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


def receive(raw: bytes) -> bool:
    """Deal with one message, and say whether it had to do with the game.

    If this raises, nothing has changed, and the message should be offered again.
    """
    incoming, is_whole = _read(raw)
    tokens = _REPLY_ADDRESS.findall(" ".join(incoming.recipients))[:MOST_TOKENS_TRIED]
    if incoming.report:
        take_report(incoming.report)
    if not incoming.is_automatic:
        tickets = (find_ticket(Purpose.REPLY, token) for token in tokens)
        if ticket := next(filter(None, tickets), None):
            _take_reply(incoming, ticket, is_whole)
        else:
            logger.info("A message with no working reply address was ignored")
    return bool(tokens) or MESSAGE_ID_MARK.encode() in raw


def _read(raw: bytes) -> tuple[Incoming, bool]:
    """Of a message past the limits, only the headers are read, to tell its sender so."""
    try:
        return read_message(raw), True
    except UnreadableMailError as error:
        logger.warning("A message was refused: %s", error.fault)
    head = re.split(rb"\n\r?\n", raw[:_HEAD_BYTES], maxsplit=1)[0]
    try:
        return read_message(head), False
    except UnreadableMailError:
        return read_message(b""), False


def _take_reply(incoming: Incoming, ticket: Ticket, is_whole: bool) -> None:
    delivery = f"{incoming.fingerprint}:{ticket.seat_id}:{tuple(ticket.decision)}"
    fingerprint = hashlib.sha256(delivery.encode()).hexdigest()
    request = read_request(incoming.typed)
    is_player = not incoming.failed_authentication and is_own_address(ticket.user, incoming.sender)
    try:
        with transaction.atomic():
            if not replies.is_first_delivery(fingerprint):
                return
            if not is_player:
                answer: Answer | None = answers.ask_to_confirm(ticket, incoming, request)
            else:
                answer = obey(ticket, request) if is_whole else answers.TOO_LARGE
            if answer and not incoming.wants_no_answer:
                if is_player and _SAFE_MESSAGE_ID.fullmatch(incoming.message_id):
                    answer = replace(answer, in_reply_to=incoming.message_id)
                replies.send_answer(
                    ticket.user, ticket.seat_id, ticket.decision, answer, fingerprint
                )
    except Game.DoesNotExist:
        logger.info("A reply from a player who has just left was ignored")
