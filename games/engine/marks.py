"""A plan as marks on a hand: each domino that it names has a job, which a tap gives or takes."""

from dataclasses import replace
from enum import StrEnum

from games.engine.dominoes import Domino, Dominoes
from games.engine.plans import MOST_LEADS, Plan


class Job(StrEnum):
    QUEUE = "queue"
    LEAD = "lead"
    FOLLOW = "follow"
    SLOUGH = "slough"


def with_job(plan: Plan, job: Job) -> Dominoes:
    """In the order in which they would be played."""
    queued = (plan.queued,) if plan.queued else ()
    parts = {Job.LEAD: plan.leads, Job.FOLLOW: plan.follows, Job.SLOUGH: plan.sloughs}
    return parts.get(job, queued)


def tapped(plan: Plan, job: Job, domino: Domino, trick: int) -> Plan:
    """With no room for `domino`, it replaces the queued one, the last lead, or one of its suit."""
    kept = tuple(each for each in with_job(plan, job) if each != domino)
    added = () if domino in with_job(plan, job) else (domino,)
    match job:
        case Job.QUEUE:
            return replace(plan, queued=domino if added else None, queued_trick=trick * len(added))
        case Job.LEAD:
            return plan.leading((*kept[: MOST_LEADS - 1], *added))
        case Job.FOLLOW:
            others = (each for each in kept if each.suit != domino.suit)
            return replace(plan, follows=(*others, *added))
        case Job.SLOUGH:
            return replace(plan, sloughs=(*kept, *added))
