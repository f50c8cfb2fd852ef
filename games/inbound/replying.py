"""One reply from a player, in the light of their others: a held move, or one sent later."""

from dataclasses import replace

from django.utils import timezone

from games.inbound import answers
from games.inbound.obeying import obey
from games.inbound.reading.commands import read_request
from games.inbound.reading.message import Incoming
from games.inbound.reading.mime import Fault
from games.inbound.reading.requests import (
    Cover,
    Doubt,
    Likely,
    Orders,
    Question,
    Request,
    Unclear,
    Word,
    Writer,
)
from games.inbound.reading.spelling import respell
from games.notifications.tokens import END_VOTE, Ticket
from games.selectors.held_moves import Held, held_move, trusted_signatures
from games.selectors.mail import open_view
from games.selectors.tables import TableView, player_table
from games.services import held_moves, replies
from games.services.errors import RefusedError
from games.services.replies import Answer
from games.voice.answers import Heading, Told
from games.voice.facts import Fact
from games.voice.refusals import ReplyRefusal


def take_reply(ticket: Ticket, incoming: Incoming, fault: Fault | None, key: str) -> None:
    """Act and answer, in the caller's transaction. `key` names this delivery."""
    held = held_moves.lock(ticket.game_id, ticket.seat_id)
    if is_mere_reaction(incoming, may_object=held is not None):
        return
    table = player_table(ticket.game_id, ticket.user.pk)
    request = read(ticket, incoming, table, held)
    seat_id, decision, sent_at = ticket.seat_id, ticket.decision, incoming.sent_at
    is_choice = _is_choice(request, held)
    is_open = open_view(table, decision) is not None
    stopped = None
    if is_choice and is_open and sent_at and replies.is_overtaken(seat_id, decision, sent_at):
        answer: Answer | None = answers.refusal(ReplyRefusal.overtaken_reply())
    elif held and request is Word.YES and held.decision == decision and held.is_told:
        answer = _confirm(ticket, held)
    else:
        can_hold = not incoming.wants_no_answer and replies.can_answer(
            ticket.user, seat_id, decision
        )
        answer = (
            answers.unopened(fault) if fault else obey(ticket, request, key if can_hold else "")
        )
        is_refused = answer is not None and answer.heading == Heading.heading_unchanged()
        # A vote is about another matter, and leaves the move as it is.
        if held and not (decision.trick == END_VOTE and isinstance(request, Word)):
            stopped = _replace(ticket, held, request, is_refused)
        if sent_at and is_choice and (stopped or not is_refused or isinstance(request, Unclear)):
            replies.note_choice(seat_id, decision, sent_at)
    if stopped:
        answer = _with_stop(None if request is Word.NO else answer, stopped)
    if answer and not incoming.wants_no_answer:
        send = replies.queue_answer if stopped else replies.send_answer
        send(ticket.user, seat_id, decision, replace(answer, in_reply_to=incoming.thread), key)


def read(ticket: Ticket, incoming: Incoming, table: TableView, held: Held | None = None) -> Request:
    is_about_hold = held is not None and ticket.decision.trick != END_VOTE
    answered = replies.last_answer(ticket.user, ticket.seat_id)
    writer = Writer(
        names=(ticket.user.name, incoming.sender_name),
        hand=table.me.view.hand if table.me else (),
        move_size=table.round.size.pass_count if ticket.decision.is_pass else 1,
        signatures=trusted_signatures(ticket.user.pk),
        question=Question.HELD if is_about_hold else Question.END,
        today=timezone.localdate(timezone=ticket.user.zone),
        was_asked_for_day=answered.get("asks_for_day", False),
        language=ticket.user.language,
    )
    # A game may be named after a domino.
    request = read_request(incoming.typed, writer, incoming.subject.replace(table.game.name, "#"))
    if isinstance(request, Orders) and request.away and answered.get("cover"):
        cover = request.away.cover or Cover(answered["cover"])
        return replace(request, away=replace(request.away, cover=cover))
    return request


def is_mere_reaction(incoming: Incoming, may_object: bool = False) -> bool:
    """A tapped emoji, or a friendly one typed alone. A thumbs-down can stop a held move."""
    spelled = respell(incoming.typed).split()
    if incoming.is_reaction:
        return not (may_object and {"not", "dislike"} & set(spelled))
    return (
        set(spelled) == {"!"}
        and not incoming.typed.isascii()
        and not incoming.subject[:1].isdigit()
    )


def _is_choice(request: Request, held: Held | None) -> bool:
    """Whether it chooses a move or takes one back, so that the order of sending matters."""
    if isinstance(request, Orders) and request.move:
        return True
    return held is not None or isinstance(request, Likely) or request == Unclear(Doubt.NEGATED)


def _confirm(ticket: Ticket, held: Held) -> Answer | None:
    try:
        facts = held_moves.play_now(ticket.game_id, ticket.seat_id, held.answer_key)
    except RefusedError as error:
        stopped = held_moves.stop(ticket.game_id, ticket.seat_id, held.answer_key)
        return _with_stop(answers.refusal(error.fact), stopped)
    return Answer(Heading.heading_moved(), facts)


def _replace(ticket: Ticket, held: Held, request: Request, is_refused: bool) -> Fact | None:
    """Ends the held move. Returns what to say, unless another move speaks for itself."""
    now_held = held_move(ticket.seat_id)
    if now_held and now_held.answer_key != held.answer_key:
        return None
    move = request.move if isinstance(request, Orders) and not is_refused else None
    if move and not (now_held and now_held.is_open):
        held_moves.note_move(ticket.seat_id, held, move.dominoes)
        return None
    return held_moves.stop(ticket.game_id, ticket.seat_id, held.answer_key) if now_held else None


def _with_stop(answer: Answer | None, stopped: Fact) -> Answer:
    answer = answer or Answer(Heading.heading_stopped())
    rest = (each for each in answer.sentences if each != Told.nothing_changed())
    return replace(
        answer, heading=Heading.heading_stopped(), sentences=(stopped, *rest), is_for_account=False
    )
