"""The hand as it is planned on: each domino is a button, marked with its jobs."""

from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.dominoes import Domino
from games.engine.marks import Job, with_job
from games.engine.plans import Plan, queue_trick
from games.engine.views import SeatView
from games.templatetags.dominoes import domino
from games.voice.words import per_language
from games.web.table.drawing import in_rows


@dataclass(frozen=True)
class Planner:
    """`queue_trick` is 0 unless the player is still to be asked in this trick."""

    hand: SafeString
    jobs: tuple[tuple[Job, str], ...]
    job: Job
    queue_trick: int


def planner(view: SeatView, plan: Plan, job: str = "") -> Planner:
    trick = 0 if view.is_awaited else queue_trick(view) or 0
    jobs = _jobs(bool(trick))
    marks: dict[Domino, tuple[tuple[Job, int], ...]] = {}
    for each in Job:
        for place, tile in enumerate(with_job(plan, each), start=1):
            marks[tile] = (*marks.get(tile, ()), (each, place))
    received = () if view.tricks else view.received
    hand = in_rows(
        set(view.hand).difference(view.passed),
        lambda tile, classes: _marked(tile, classes, marks.get(tile, ()), tile in received),
    )
    return Planner(hand, jobs, Job(job) if job in dict(jobs) else Job.LEAD, trick)


@per_language
def _jobs(can_queue: bool) -> tuple[tuple[Job, str], ...]:
    labels = {
        Job.LEAD: _("To lead"),
        Job.QUEUE: _("For this trick"),
        Job.FOLLOW: _("To follow"),
        Job.SLOUGH: _("To slough"),
    }
    return tuple(each for each in labels.items() if can_queue or each[0] is not Job.QUEUE)


@per_language
def _marked(
    tile: Domino, classes: str, marks: tuple[tuple[Job, int], ...], is_new: bool
) -> SafeString:
    words = {
        Job.QUEUE: pgettext("on a domino", "next"),
        Job.LEAD: pgettext("on a domino", "lead %(place)d"),
        Job.FOLLOW: pgettext("on a domino", "follow"),
        Job.SLOUGH: pgettext("on a domino", "drop %(place)d"),
    }
    jobs = format_html_join(" ", "<b>{}</b>", ((words[job] % {"place": at},) for job, at in marks))
    new = format_html('<span class="tag new">{}</span>', pgettext("on a domino", "new"))
    return format_html(
        '<button class="{0} mark" id="plan-{1}" name="tap" value="{1}" aria-pressed="{2}">'
        "{3}{4}</button>",
        classes,
        tile,
        "true" if marks else "false",
        domino(tile),
        format_html('<span class="jobs-of">{}</span>', jobs) if marks else new if is_new else "",
    )
