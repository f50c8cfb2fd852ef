"""Leads worth planning: those that someone else will probably take."""

from dataclasses import replace

from games.engine.dominoes import OPENER, Domino, Dominoes
from games.engine.habit import danger
from games.engine.plans import MOST_LEADS, Plan, queue_trick
from games.engine.tricks import Trick, legal_plays
from games.engine.views import SeatView


def suggested_leads(view: SeatView, plan: Plan) -> Dominoes:
    """The plan's own leads, and more to fill it. Empty when there are none to add.

    Nothing is suggested while anyone may be shooting the moon.
    """
    plan = plan.remaining(view)
    # The last trick plays itself, and the open one has its leader.
    tricks_to_lead = len(view.hand) - 1 - (queue_trick(view) is not None)
    room = min(MOST_LEADS, tricks_to_lead) - len(plan.leads)
    if room <= 0 or view.moon_threat is not None:
        return ()
    spoken_for = {OPENER, *view.passed, *replace(plan, sloughs=()).dominoes}
    later = Trick(number=2)
    risks = {
        tile: _chance_of_winning(tile, view)
        for tile in legal_plays(view.hand, later, view.sevens_broken, view.rules)
        if tile not in spoken_for and not danger(tile)[0]
    }
    safest = sorted(
        (tile for tile in risks if risks[tile] < 1), key=lambda tile: (risks[tile], danger(tile))
    )
    return (*plan.leads, *safest[:room]) if safest else ()


def _chance_of_winning(lead: Domino, view: SeatView) -> float:
    """Roughly: that each player who may still follow does so with a lower domino."""
    elsewhere = {*view.unseen, *view.passed} - view.played
    rivals = [tile for tile in elsewhere if tile.suit == lead.suit]
    if not rivals:
        return 1
    followers = sum(
        lead.suit not in voids for seat, voids in enumerate(view.voids) if seat != view.seat
    )
    share_lower = sum(tile < lead for tile in rivals) / len(rivals)
    return share_lower ** min(followers, len(rivals))
