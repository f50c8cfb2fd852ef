"""Setting a plan. That never makes a play: plans fire only as a later decision opens."""

from collections.abc import Callable
from dataclasses import replace

from accounts.models import User
from games.engine.dominoes import Dominoes
from games.engine.errors import IllegalMoveError, Reason
from games.engine.leads import suggested_leads
from games.engine.plans import Plan, queue_trick
from games.engine.tricks import barred_plays
from games.engine.views import SeatView
from games.models import Seat
from games.selectors.stamps import stamp
from games.services.errors import RefusedError
from games.services.locking import locked_table
from games.services.table import Table
from games.voice.refusals import PlanRefusal, against_the_rules

# Given the plan as it stands under the lock, returns the plan that is wanted.
PlanChange = Callable[[Plan], Plan]


def change_plan(
    game_id: int, user: User, round_number: int, change: PlanChange, based_on: str | None = None
) -> Plan:
    """`round_number` is the round that the player had in front of them.

    `based_on` is the `Me.plan_stamp` that they had. With it, a plan saved since isn't overwritten.
    """
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        is_stale = based_on not in (None, stamp(seat.stored_plan))
        before = seat.plan
        revise_plan(table, seat, round_number, change)
        # A second tap on Save is stale too, but asks for nothing new.
        if is_stale and seat.plan != before.remaining(table.view(seat)):
            raise RefusedError(PlanRefusal.plan_changed_elsewhere())
        return seat.plan


def plan_suggested_leads(game_id: int, user: User, round_number: int) -> Dominoes:
    """Returns the plan's leads, or none if none was added, as when that round is over."""
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        if not table.game.is_under_way or round_number != table.game.round_number:
            return ()
        if leads := suggested_leads(table.view(seat), seat.plan):
            revise_plan(table, seat, round_number, lambda plan: plan.leading(leads))
        return leads


def revise_plan(table: Table, seat: Seat, round_number: int, change: PlanChange) -> None:
    table.require_under_way()
    if round_number != table.game.round_number:
        raise RefusedError(PlanRefusal.plan_round_over())
    view = table.view(seat)
    before = seat.plan.remaining(view)
    plan = change(before)
    plan = replace(
        plan.leading(plan.leads),
        sloughs=tuple(dict.fromkeys(plan.sloughs)),
        follows=tuple(dict.fromkeys(plan.follows)),
    )
    for domino in plan.dominoes:
        if domino in view.passed:
            raise RefusedError(PlanRefusal.planned_but_passed(domino=domino))
        if domino not in view.hand:
            raise RefusedError(against_the_rules(IllegalMoveError(Reason.NOT_IN_HAND, domino)))
    suits = [domino.suit for domino in plan.follows]
    if twice := [suit for suit in suits if suits.count(suit) > 1]:
        raise RefusedError(PlanRefusal.two_for_one_suit(suit=twice[0]))
    if plan.queued and (plan.queued, plan.queued_trick) != (before.queued, before.queued_trick):
        _check_queue(plan, view)
    if plan != seat.plan:
        seat.plan = plan
        table.touch_own(seat)


def _check_queue(plan: Plan, view: SeatView) -> None:
    if view.is_passing:
        raise RefusedError(PlanRefusal.queued_during_pass())
    if plan.queued_trick != queue_trick(view):
        raise RefusedError(PlanRefusal.queued_too_late())
    if view.is_awaited:
        raise RefusedError(PlanRefusal.queued_on_own_turn())
    if view.trick.plays and plan.queued:
        barred = barred_plays(view.hand, view.trick, view.sevens_broken, view.rules)
        if reason := barred.get(plan.queued):
            raise RefusedError(
                against_the_rules(IllegalMoveError(reason, number=view.trick.led_suit))
            )
