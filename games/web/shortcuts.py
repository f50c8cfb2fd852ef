"""Does what was tapped in an offer or on a hand being planned, at the table or behind a link."""

from dataclasses import replace
from functools import partial

from django.http import QueryDict

from accounts.models import User
from games.engine.dominoes import read_dominoes
from games.engine.errors import UnreadableDominoError
from games.engine.marks import Job, tapped
from games.engine.plans import Plan
from games.services import habits, plans
from games.services.errors import RefusedError
from games.voice.refusals import GameRefusal, against_the_rules
from games.web.table.forms import read_chosen, read_number

# Whether each turns the habit on, and whether in all the player's games.
_HABIT_CHOICES = {
    "on": (True, False),
    "off": (False, False),
    "on-everywhere": (True, True),
    "off-everywhere": (False, True),
}


def choose_habit(
    game_id: int, user: User, data: QueryDict, reaches_other_games: bool = True
) -> habits.HabitChange:
    if data["habit"] not in _HABIT_CHOICES:
        raise RefusedError(GameRefusal.incomplete_form())
    is_on, everywhere = _HABIT_CHOICES[str(data["habit"])]
    return habits.choose_habit(game_id, user, is_on, everywhere and reaches_other_games)


def change_plan(game_id: int, user: User, data: QueryDict) -> Plan:
    round_number, seen = read_number(data, "round"), data.get("seen_plan")
    return plans.change_plan(game_id, user, round_number, _wanted_change(data), seen)


def _wanted_change(data: QueryDict) -> plans.PlanChange:
    if "leads" in data:
        try:
            return partial(Plan.leading, leads=read_dominoes(data.get("leads", "")))
        except UnreadableDominoError as error:
            raise RefusedError(against_the_rules(error)) from error
    if "ducks" in data:
        return partial(replace, duck=data["ducks"] == "on")
    if "clear" in data:
        return lambda _saved: Plan()
    chosen, job = read_chosen(data, "tap"), data.get("job", Job.LEAD)
    if not chosen or job not in list(Job):
        raise RefusedError(GameRefusal.incomplete_form())
    trick = read_number(data, "trick") if job == Job.QUEUE else 0
    return partial(tapped, job=Job(job), domino=chosen[0], trick=trick)
