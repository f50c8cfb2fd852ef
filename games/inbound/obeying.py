"""Does what a player's reply asks: all of it, or none."""

from dataclasses import replace
from functools import partial

from django.db import transaction

from games.engine.plans import Plan, queue_trick
from games.engine.rounds import Decision
from games.inbound import answers
from games.inbound.reading.requests import (
    Doubt,
    Move,
    Orders,
    PlanChange,
    Request,
    Unclear,
    Verb,
    Word,
)
from games.models import Source
from games.notifications.tokens import END_VOTE, NO_GAME, NO_MOVE, Ticket
from games.selectors.tables import TableView, player_table
from games.services import absence, company, mail_settings, plans, turns
from games.services.errors import RefusedError
from games.services.replies import Answer
from games.wording import listed


def obey(ticket: Ticket, request: Request) -> Answer | None:
    """Returns the answer that the reply needs, if any."""
    if request is Word.UNSUBSCRIBE:
        mail_settings.unsubscribe(ticket.user)
        return answers.UNSUBSCRIBED
    if ticket.decision == NO_GAME:
        return answers.WHICH_GAME
    if isinstance(request, Unclear):
        return answers.question(request.reason)
    table = player_table(ticket.game_id, ticket.user.pk)
    if isinstance(request, Word):
        return _vote(ticket, table, agrees=request is Word.YES)
    orders = request if _was_asked(request.move, table, ticket.decision) else request.as_plan()
    try:
        with transaction.atomic():
            _carry_out(ticket, orders, table)
    except RefusedError as error:
        return replace(answers.refusal(str(error)), wants_help=orders.wants_help)
    return _acknowledgement(ticket, orders, still_waits=table.is_my_move and not orders.move)


def _vote(ticket: Ticket, table: TableView, agrees: bool) -> Answer:
    if ticket.decision.trick != END_VOTE:
        return answers.question(Doubt.UNREADABLE)
    is_same_round = ticket.decision.round == table.round.round_number
    if not (table.game.end_is_proposed and is_same_round):
        return answers.refusal("The question of ending the game early is no longer open.")
    try:
        (absence.agree_to_end if agrees else absence.decline_to_end)(ticket.game_id, ticket.user)
    except RefusedError as error:
        return answers.refusal(str(error))
    return answers.AGREED_TO_END if agrees else answers.PLAYS_ON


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


def _carry_out(ticket: Ticket, orders: Orders, table: TableView) -> None:
    game_id, user, decision = ticket.game_id, ticket.user, ticket.decision
    # A queued domino is for the trick after the mail's own, so a late reply reaches no other.
    change = partial(_revised, orders.plan, decision.trick + 1) if orders.plan else None
    if orders.plan and orders.plan.queued:
        _check_queue(ticket, table, is_moving=orders.move is not None)
    if orders.move:
        _check_move(ticket, orders.move)
        turns.make_move(game_id, user, decision, orders.move.dominoes, Source.MAIL, then=change)
    elif change:
        plans.change_plan(game_id, user, decision.round, change)
    if orders.say:
        company.say(game_id, user, orders.say)


def _check_move(ticket: Ticket, move: Move) -> None:
    if ticket.decision.trick in (NO_MOVE, END_VOTE):
        raise RefusedError("The mail that you replied to didn't ask for a move.")
    if ticket.decision.is_pass:
        return
    if move.verb is Verb.PASS:
        raise RefusedError("The mail that you replied to asked for a play, not a pass.")
    if len(move.dominoes) > 1:
        raise RefusedError(f"A play is one domino, and you named {listed(move.dominoes)}.")


def _check_queue(ticket: Ticket, table: TableView, is_moving: bool) -> None:
    if is_moving:
        is_last_to_play = len(table.round.trick.plays) == table.round.players - 1
        is_open = is_last_to_play and table.round.decision == ticket.decision
    else:
        is_open = table.me is not None and queue_trick(table.me.view) == ticket.decision.trick + 1
    if not is_open:
        raise RefusedError(
            "A domino can be queued only for a trick that is open, and that you have yet to "
            "play to, in reply to the mail about your move before it."
        )


def _revised(change: PlanChange, next_trick: int, plan: Plan) -> Plan:
    plan = Plan() if change.clear else plan
    new_suits = {domino.suit for domino in change.follows}
    return Plan(
        queued=change.queued or plan.queued,
        queued_trick=next_trick if change.queued else plan.queued_trick,
        lead=change.lead or plan.lead,
        follows=(*(kept for kept in plan.follows if kept.suit not in new_suits), *change.follows),
        sloughs=change.sloughs or plan.sloughs,
        duck=plan.duck if change.duck is None else change.duck,
    )


def _acknowledgement(ticket: Ticket, orders: Orders, still_waits: bool) -> Answer | None:
    is_plan_alone = bool(orders.plan and not orders.move)
    wants_receipt = bool(orders.move and ticket.user.move_receipts)
    if not (is_plan_alone or wants_receipt or orders.wants_status or orders.wants_help):
        return None
    heading, sentences = "How to reply" if orders.wants_help else "The position", []
    if orders.move:
        verb = "passed" if ticket.decision.is_pass else "played"
        heading, sentences = "Move made", [f"You {verb} {listed(orders.move.dominoes)}."]
    elif is_plan_alone:
        heading, sentences = "Plan saved", ["Your plan is saved."]
        if still_waits:
            heading = "Plan saved, and still your move"
            sentences.append("It is for later turns: the table still waits for this move.")
    if orders.say:
        sentences.append("Your message is in the table's chat.")
    return Answer(
        heading,
        tuple(sentences),
        is_full=orders.wants_status,
        wants_help=orders.wants_help,
        reads_plan_back=bool(orders.plan) and not orders.wants_status,
    )
