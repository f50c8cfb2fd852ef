"""Released, for a form that posts a whole plan at once. The table itself uses `planner`."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.engine.dominoes import high_to_low, write_dominoes
from games.engine.plans import Plan, queue_trick
from games.engine.tricks import legal_plays
from games.engine.views import SeatView
from games.web.table.drawing import picker


@dataclass(frozen=True)
class PlanChoices:
    """`queue` is empty unless the player is still to be asked in this trick."""

    plan: Plan
    queue: str
    sloughs: SafeString
    slough_order: str
    leads: SafeString
    follows: SafeString


def plan_choices(view: SeatView, plan: Plan) -> PlanChoices:
    hand = [tile for tile in high_to_low(view.hand) if tile not in view.passed]
    worst_first = sorted(hand, key=lambda tile: -tile.points)
    queue = ""
    if queue_trick(view) and not view.is_awaited:
        fitting = legal_plays(tuple(hand), view.trick, view.sevens_broken, view.rules)
        playable = fitting if view.trick.plays else hand
        queue = picker("radio", "queued", playable, [plan.queued])
    return PlanChoices(
        plan=plan,
        queue=queue,
        sloughs=picker("checkbox", "slough", worst_first, plan.sloughs),
        slough_order=write_dominoes(plan.sloughs),
        leads=picker("radio", "lead", hand, [plan.lead]),
        follows=picker("checkbox", "follow", hand, plan.follows),
    )
