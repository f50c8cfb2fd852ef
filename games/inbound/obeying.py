"""Does what a player's reply asks: all of it, or none. A likely move is only held."""

from dataclasses import replace
from functools import partial

from django.db import transaction

from games.engine.plans import queue_trick
from games.engine.rounds import Decision
from games.inbound import answers, away, shortcuts, words
from games.inbound.reading.requests import (
    Doubt,
    Likely,
    Move,
    Orders,
    PlanChange,
    Request,
    Signature,
    Unclear,
    Verb,
    Word,
)
from games.models import Source
from games.notifications.tokens import END_VOTE, NO_GAME, NO_MOVE, Ticket
from games.selectors.held_moves import Held
from games.selectors.tables import TableView, player_table
from games.services import chat, computers, held_moves, plans, replies, turns
from games.services.errors import RefusedError
from games.services.limits import CHAT_LENGTH
from games.services.replies import Answer
from games.voice.answers import Heading, Told
from games.voice.away import AwayAsked
from games.voice.facts import Fact
from games.voice.refusals import ReplyRefusal


def obey(ticket: Ticket, request: Request, key: str = "") -> Answer | None:
    """Returns the answer that the reply needs, if any.

    `key` is the one that the answer will be sent under. With none, no move is held.
    """
    if ticket.decision == NO_GAME and not _needs_no_game(request):
        return answers.WHICH_GAME
    table = player_table(ticket.game_id, ticket.user.pk)
    try:
        with transaction.atomic():
            answer = _obey(ticket, request, table, key)
    except RefusedError as error:
        answer = answers.refusal(*replies.reasons(error, ticket.seat_id, ticket.decision))
        answer = replace(answer, wants_help=isinstance(request, Orders) and request.wants_help)
    if answer and ticket.decision == NO_GAME and not isinstance(request, Word):
        return replace(answer, is_for_account=True)
    if answer and isinstance(request, Likely) and request.speaks_of_absence:
        answer = replace(answer, sentences=(*answer.sentences, AwayAsked.away_not_alone()))
    if answer and isinstance(request, Likely | Unclear) and not answer.asks_for_vote:
        return replace(answer, to_post=request.leftover[:CHAT_LENGTH])
    return answer


def _needs_no_game(request: Request) -> bool:
    if isinstance(request, Orders):
        return request.need_no_game
    return request in (*words.FOR_THE_ACCOUNT, Unclear(Doubt.AWAY_NOT_ALONE))


def _obey(ticket: Ticket, request: Request, table: TableView, key: str) -> Answer | None:
    if isinstance(request, Word):
        return words.HANDLERS[request](ticket, table)
    if isinstance(request, Orders) and ticket.decision == NO_GAME:
        return away.obey(ticket.user, request)
    if isinstance(request, Orders):
        return _follow_and_travel(ticket, _in_context(request, table, ticket.decision), table)
    other_matters = (Doubt.CHAT, Doubt.PRIVATE_CHAT, Doubt.AWAY_NOT_ALONE)
    if ticket.decision.trick == END_VOTE and getattr(request, "reason", None) not in other_matters:
        if not words.vote_is_open(ticket, table):
            raise RefusedError(ReplyRefusal.vote_closed())
        return answers.WHICH_VOTE
    if isinstance(request, Unclear):
        return answers.question(request.reason, table.can_choose)
    return _hold(ticket, request, table, key)


def _follow_and_travel(ticket: Ticket, orders: Orders, table: TableView) -> Answer | None:
    """A move ends an absence, so the player comes back before it and goes away after it."""
    if asked := away.question(ticket.user, orders):
        return asked
    travel = away.come_back(ticket.user, ticket.game_id) if orders.is_back else None
    answer = _follow(ticket, orders, table)
    if orders.wants_hint:
        computers.ask_for_hint(ticket.game_id, ticket.user)
        answer = replace(answer or Answer(Heading.heading_hint()), gives_hint=True)
    if orders.away:
        travel = away.go(ticket.user, orders.away)
    if travel and answer:
        told = (*answer.sentences, *travel.sentences)
        return replace(answer, heading=travel.heading, sentences=told)
    if travel and orders.move:
        made = held_moves.made(ticket.decision, orders.move.dominoes)
        return replace(travel, sentences=(made, *travel.sentences))
    return travel or answer


def _follow(ticket: Ticket, orders: Orders, table: TableView) -> Answer | None:
    """The habit stops before the move and starts after it, so that it plays nothing unwanted."""
    habit, told, has_moved = orders.habit, [], orders.move is not None
    if habit and not habit.is_on:
        told = shortcuts.choose_habit(ticket, habit, has_moved=False)
    is_new = _carry_out(ticket, orders, table)
    if orders.wants_leads:
        if plans.plan_suggested_leads(ticket.game_id, ticket.user, ticket.decision.round):
            orders = replace(orders, plan=orders.plan or PlanChange())
        elif not has_moved:
            told.append(Told.no_leads_to_add())
    if habit and habit.is_on:
        told += shortcuts.choose_habit(ticket, habit, has_moved)
    still_waits = table.is_my_move and not has_moved and not habit
    answer = _acknowledgement(ticket, orders, is_new, still_waits)
    if not told:
        return answer
    if answer is None:
        made = _what_was_made(ticket, orders.move, is_new) if orders.move else ()
        answer = Answer(Heading.heading_position(), made, reads_plan_back=bool(orders.plan))
    if habit:
        heading = Heading.heading_habit_on if habit.is_on else Heading.heading_habit_off
        answer = replace(answer, heading=heading())
    return replace(answer, sentences=(*answer.sentences, *told))


def _hold(ticket: Ticket, likely: Likely, table: TableView, key: str) -> Answer:
    orders = _in_context(likely.orders, table, ticket.decision)
    if not orders.move:
        return answers.question(Doubt.NOT_ALONE)
    # A rehearsal, so that whatever would be refused in an hour is refused now.
    with transaction.atomic():
        is_new = _carry_out(ticket, orders, table)
        transaction.set_rollback(True)
    if not is_new:
        return answers.refusal(*_what_was_made(ticket, orders.move, is_new))
    if not key:
        return answers.question(Doubt.UNREADABLE)
    move, answer_key = orders.move.dominoes, replies.answer_key(key)
    held = Held(ticket.decision, move, orders.plan, orders.say, answer_key)
    signature = likely.signature or Signature("", is_marked=False)
    held_moves.hold(ticket.user, ticket.seat_id, held, signature.digest, signature.is_marked)
    return Answer(
        Heading.heading_held(),
        is_full=orders.wants_status,
        wants_help=orders.wants_help,
        wants_rules=orders.wants_rules,
        announces_hold=True,
    )


def _in_context(orders: Orders, table: TableView, decision: Decision) -> Orders:
    return orders if _was_asked(orders.move, table, decision) else orders.as_plan()


def _was_asked(move: Move | None, table: TableView, decision: Decision) -> bool:
    """Whether "lead" or "slough" describes the play that the mail asked for, even if too late.

    If not, it is a plan.
    """
    if move is None or table.me is None or decision.round != table.round.round_number:
        return False
    view = table.me.view
    trick = next(
        (each for each in (*view.tricks, view.trick) if each.number == decision.trick), None
    )
    if trick is None or decision.is_pass:
        return False
    is_leader = not trick.plays or trick.plays[0].seat == view.seat
    if move.verb is Verb.LEAD:
        return is_leader
    held = (*view.hand, *(play.domino for play in trick.plays if play.seat == view.seat))
    return not is_leader and all(domino.suit != trick.led_suit for domino in held)


def _carry_out(ticket: Ticket, orders: Orders, table: TableView) -> bool:
    """Returns False if its move had been made already."""
    game_id, user, decision = ticket.game_id, ticket.user, ticket.decision
    # A queued domino is for the trick after the mail's own, so a late reply reaches no other.
    change = partial(orders.plan.revise, queued_trick=decision.trick + 1) if orders.plan else None
    if orders.plan and orders.plan.queued:
        _check_queue(ticket, table, is_moving=orders.move is not None)
    is_new = True
    if orders.move:
        _check_move(ticket, orders.move)
        is_new = turns.make_move(game_id, user, decision, orders.move.dominoes, Source.MAIL, change)
    elif change:
        plans.change_plan(game_id, user, decision.round, change)
    if orders.say:
        chat.say(game_id, user, orders.say)
    return is_new


def _check_move(ticket: Ticket, move: Move) -> None:
    if ticket.decision.trick in (NO_MOVE, END_VOTE):
        raise RefusedError(ReplyRefusal.no_move_asked())
    if ticket.decision.is_pass:
        return
    if move.verb is Verb.PASS:
        raise RefusedError(ReplyRefusal.play_not_pass())
    if len(move.dominoes) > 1:
        raise RefusedError(ReplyRefusal.one_domino(dominoes=move.dominoes))


def _check_queue(ticket: Ticket, table: TableView, is_moving: bool) -> None:
    if is_moving:
        is_last_to_play = len(table.round.trick.plays) == table.round.players - 1
        is_open = is_last_to_play and table.round.decision == ticket.decision
    else:
        is_open = table.me is not None and queue_trick(table.me.view) == ticket.decision.trick + 1
    if not is_open:
        raise RefusedError(ReplyRefusal.queue_closed())


def _what_was_made(ticket: Ticket, move: Move, is_new: bool) -> tuple[Fact, ...]:
    if is_new:
        return (held_moves.made(ticket.decision, move.dominoes),)
    already = Told.already_passed if ticket.decision.is_pass else Told.already_played
    return (already(dominoes=move.dominoes), *replies.who_moved(ticket.seat_id, ticket.decision))


def _acknowledgement(
    ticket: Ticket, orders: Orders, is_new: bool, still_waits: bool
) -> Answer | None:
    is_plan_alone = bool(orders.plan and not orders.move)
    wants_receipt = bool(orders.move and ticket.user.move_receipts)
    wants_reading = orders.wants_status or orders.wants_help or orders.wants_rules
    if not (is_plan_alone or wants_receipt or wants_reading):
        return None
    heading = Heading.heading_rules if orders.wants_rules else Heading.heading_position
    if orders.wants_help:
        heading = Heading.heading_help
    facts: list[Fact] = []
    if orders.move:
        heading, facts = Heading.heading_moved, [*_what_was_made(ticket, orders.move, is_new)]
    elif is_plan_alone:
        heading, facts = Heading.heading_planned, [Told.plan_saved()]
        if still_waits:
            heading = Heading.heading_planned_and_awaited
            facts.append(Told.plan_is_for_later())
    if orders.say:
        facts.append(Told.chat_posted())
    return Answer(
        heading(),
        tuple(facts),
        is_full=orders.wants_status,
        wants_help=orders.wants_help,
        wants_rules=orders.wants_rules,
        reads_plan_back=bool(orders.plan) and not orders.wants_status,
    )
