"""Chooses the answer to a reply that changed nothing. `games.voice.answers` has the words."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.engine.dominoes import write_dominoes
from games.inbound.reading.message import Incoming
from games.inbound.reading.mime import MAX_BYTES, MAX_LINES, Fault
from games.inbound.reading.requests import Doubt, Likely, Orders, Request
from games.notifications.tokens import Ticket
from games.selectors.mail import open_view
from games.selectors.tables import player_table
from games.services.replies import Answer
from games.voice.answers import Asked, Heading, Told
from games.voice.away import AwayAsked
from games.voice.facts import Fact
from games.voice.refusals import ReplyRefusal

_DOUBTS = {
    Doubt.NOTHING_TYPED: Asked.looks_empty,
    Doubt.NEGATED: Asked.sounds_negated,
    Doubt.HEDGED: Asked.sounds_unsure,
    Doubt.ALTERNATIVES: Asked.means_several,
    Doubt.UNREADABLE: Asked.no_move_read,
    Doubt.NOT_ALONE: Asked.plan_not_alone,
    Doubt.AWAY_NOT_ALONE: AwayAsked.away_not_alone,
    Doubt.CHAT: Asked.meant_for_chat,
    Doubt.PRIVATE_CHAT: Asked.chat_is_private,
}
_FAULTS = {
    Fault.TOO_LARGE: ReplyRefusal.reply_too_large(megabytes=MAX_BYTES // 2**20, lines=MAX_LINES),
    Fault.TOO_MANY_PARTS: ReplyRefusal.reply_too_many_parts(),
    Fault.TOO_MANY_HEADERS: ReplyRefusal.reply_too_many_headers(),
    Fault.TOO_DEEP: ReplyRefusal.reply_too_deep(),
    Fault.SEALED: ReplyRefusal.reply_sealed(),
    Fault.MALFORMED: ReplyRefusal.reply_malformed(),
}


def refusal(reason: Fact | str, *more: Fact) -> Answer:
    return Answer(Heading.heading_unchanged(), (reason, *more, Told.nothing_changed()))


def question(doubt: Doubt, is_move_wanted: bool = True) -> Answer:
    is_about_move = doubt not in (
        Doubt.NOT_ALONE,
        Doubt.AWAY_NOT_ALONE,
        Doubt.CHAT,
        Doubt.PRIVATE_CHAT,
    )
    asked = Asked.nothing_read if is_about_move and not is_move_wanted else _DOUBTS[doubt]
    return Answer(Heading.heading_unchanged(), (Told.nothing_changed(), asked()))


def unopened(fault: Fault) -> Answer:
    return refusal(_FAULTS[fault])


TOO_LARGE = unopened(Fault.TOO_LARGE)
WHICH_GAME = refusal(ReplyRefusal.which_game())
WHICH_VOTE = Answer(Heading.heading_vote(), (Asked.which_vote(),), asks_for_vote=True)
AGREED_TO_END = Answer(Heading.heading_agreed(), (Told.you_agree(),))
ENDED = Answer(Heading.heading_ended(), (Told.you_ended(),))
PLAYS_ON = Answer(Heading.heading_playing_on(), (Told.you_play_on(),))
UNSUBSCRIBED = Answer(Heading.heading_mail_off(), (Told.mail_off(),))


def ask_to_confirm(ticket: Ticket, incoming: Incoming, request: Request) -> Answer:
    """Goes to the player's own address, and repeats none of the stranger's words."""
    move = _open_move(ticket, request)
    return Answer(
        Heading.heading_confirm() if move else Heading.heading_unchanged(),
        (
            _origin(incoming),
            Told.stranger_asks(move=move) if move else Told.send_from_here(),
            Told.revoke_if_not_you(),
        ),
        to_confirm=move,
    )


def _open_move(ticket: Ticket, request: Request) -> str:
    """The move that was asked for, if the player could make it now."""
    view = open_view(player_table(ticket.game_id, ticket.user.pk), ticket.decision)
    orders = request.orders if isinstance(request, Likely) else request
    move = orders.move if isinstance(orders, Orders) else None
    return write_dominoes(move.dominoes) if view and move and view.allows(move.dominoes) else ""


def _origin(incoming: Incoming) -> Fact:
    if incoming.failed_authentication:
        return Told.failed_sender_check()
    try:
        validate_email(incoming.sender)
    except ValidationError:
        return Told.from_unknown_address()
    return Told.from_other_address(address=incoming.sender)
