"""A plan read back, and what stands in its way, as the engine that carries it out sees it."""

from django.utils import translation
from django.utils.translation import gettext as _

from games import wording
from games.engine.errors import Reason
from games.engine.plans import Hold, Plan, orders_are_paused
from games.engine.views import SeatView
from games.voice.prompts import why_barred


def read_back(plan: Plan) -> str:
    return " ".join(wording.describe_plan(plan, translation))


def caveats(plan: Plan, view: SeatView) -> str:
    """Why the plan won't do what it reads as doing. Empty if nothing is known to stop it."""
    sentences, orders = [], plan.orders(view)
    # The orders after one that fits are never reached.
    for domino, obstacle in orders:
        if obstacle is None:
            break
        if isinstance(obstacle, Reason):
            unfit = _("Your plan can’t play %(domino)s to this trick.") % {"domino": domino}
            sentences.append(f"{unfit} {why_barred(obstacle, view)}")
        elif obstacle is Hold.NOTHING_LOWER and view.is_awaited:
            best = {"domino": view.trick.best.domino}
            sentences.append(_("You can’t duck: you have nothing under %(domino)s.") % best)
    if orders_are_paused(view):
        will_play = plan.queued and not any(order.obstacle for order in orders)
        if plan.has_standing_orders and plan.queued:
            sentences.append(_("Someone may shoot the moon, so the rest of your plan is on hold."))
        elif plan.has_standing_orders:
            sentences.append(_("Someone may shoot the moon, so your plan is on hold."))
        if will_play:
            words = _(
                "A moon threat doesn’t stop a queued domino: %(domino)s is played if it fits."
            )
            sentences.insert(0, words % {"domino": plan.queued})
    return " ".join(sentences)
