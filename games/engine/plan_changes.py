"""A change to some parts of a plan, which leaves the rest as it is."""

from dataclasses import dataclass

from games.engine.dominoes import Domino, Dominoes
from games.engine.plans import Plan


@dataclass(frozen=True)
class PlanChange:
    """`clear` applies first. A part that is None or empty was not mentioned."""

    clear: bool = False
    queued: Domino | None = None
    lead: Domino | None = None
    follows: Dominoes = ()
    sloughs: Dominoes = ()
    duck: bool | None = None

    def revise(self, plan: Plan, queued_trick: int) -> Plan:
        plan = Plan() if self.clear else plan
        new_suits = {domino.suit for domino in self.follows}
        return Plan(
            queued=self.queued or plan.queued,
            queued_trick=queued_trick if self.queued else plan.queued_trick,
            lead=self.lead or plan.lead,
            follows=(*(kept for kept in plan.follows if kept.suit not in new_suits), *self.follows),
            sloughs=self.sloughs or plan.sloughs,
            duck=plan.duck if self.duck is None else self.duck,
            next_lead=None if self.lead else plan.next_lead,
        )
