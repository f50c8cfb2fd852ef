"""A seat's costliest plays of a round, each judged from its view at the time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.bots.bits import BIT, to_dominoes
from games.bots.options import Option, ordinary_options
from games.bots.outcomes import worth
from games.bots.playouts import Role
from games.bots.positions import current_position
from games.bots.search import WORK, Gap, best_option
from games.bots.styles import counter
from games.bots.teaching.drawbacks import drawback
from games.bots.teaching.reasons import Point, reason_for_moon, reason_for_play
from games.bots.trials import Taken, Trials
from games.engine.automatic import choices_are_alike, is_formality
from games.engine.dominoes import Domino
from games.engine.rounds import RoundState
from games.engine.scoring import Ending, moon_shooter
from games.engine.views import SeatView, seat_view

MOST_MISTAKES = 3
SEARCH_WORK = WORK // 2
WORLDS = 320
"""The cost is measured in fresh worlds, since those that chose the better play flatter it."""
LEAST_COST = 1.5
"""Below this, the guesses about how people play matter more than the play."""
CLEAR_BY = 3.0
"""The cost must also be this many standard errors."""
LIKELY_MOON = 0.75
"""Well over half, since a playout gives the rest of the round to a practised shooter."""


class Choice(NamedTuple):
    """A play in which the seat had a real choice. `play` counts the round's plays from 1."""

    play: int
    view: SeatView
    played: Domino


@dataclass(frozen=True)
class Mistake:
    """`why` is for the better play, and `drawback`, if there is one, against the one made."""

    play: int
    played: Domino
    better: Domino
    cost: float
    why: Point
    drawback: Point | None

    @property
    def stored(self) -> dict[str, Any]:
        return {
            "play": self.play,
            "played": str(self.played),
            "better": str(self.better),
            "cost": self.cost,
            "why": vars(self.why),
            "drawback": self.drawback and vars(self.drawback),
        }

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Mistake":
        return cls(
            stored["play"],
            Domino.parse(stored["played"]),
            Domino.parse(stored["better"]),
            stored["cost"],
            Point(**stored["why"]),
            stored["drawback"] and Point(**stored["drawback"]),
        )


def review(
    state: RoundState,
    seat: int,
    totals: tuple[int, ...],
    ending: Ending,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> list[Mistake]:
    """`totals` are from before the round. `progress` is told how many choices are done, of all."""
    every, verdicts = choices(state, seat, totals, ending), []
    for done, choice in enumerate(every, start=1):
        verdicts.append(judge(choice, seed))
        if progress:
            progress(done, len(every))
    return costliest(verdicts)


def choices(state: RoundState, seat: int, totals: tuple[int, ...], ending: Ending) -> list[Choice]:
    """The only step that is given every hand. Each view is of the round as it then stood."""
    found, then = [], RoundState.restore(state.number, state.deal, state.passes, (), state.rules)
    for number, play in enumerate(state.plays, start=1):
        if play.seat == seat:
            view = seat_view(then, seat, totals, ending)
            if not is_formality(view) and not choices_are_alike(view):
                found.append(Choice(number, view, play.domino))
        then = then.play(*play)
    return found


def costliest(verdicts: Iterable[Mistake | None]) -> list[Mistake]:
    return sorted(filter(None, verdicts), key=lambda each: (-each.cost, each.play))[:MOST_MISTAKES]


def judge(choice: Choice, seed: int = 0) -> Mistake | None:
    """One choice, on its own.

    A play counts as a try for the moon if that does it more credit, and the moon was well under
    way or was very likely to come off.
    """
    view, played = choice.view, BIT[choice.played]
    best = best_option(view, ordinary_options(view), seed, SEARCH_WORK)
    if best.dominoes == played:
        return None
    plans: list[Role | None] = [None]
    if current_position(view).may_shoot(view.seat):
        plans.append(Role(counter(view.players, view.rules), shoots_at=0))
    options = [best, *(Option(played, plan) for plan in plans)]
    instead, *as_played = zip(*Trials(view, seed + 1).run(options, WORLDS), strict=True)
    moons = sum(moon_shooter(taken) == view.seat for taken in as_played[-1])
    if view.moon_threat != view.seat and moons < LIKELY_MOON * WORLDS:
        as_played = as_played[:1]
    cost = min(_gap(_burden, view, outcomes, instead) for outcomes in as_played)
    # Near the end of a game, points are sometimes well spent.
    helps_to_win = all(_gap(worth, view, instead, outcomes).mean > 0 for outcomes in as_played)
    if cost.mean < max(LEAST_COST, CLEAR_BY * cost.error) or not helps_to_win:
        return None
    [better] = to_dominoes(best.dominoes)
    if best.role:
        why, against = reason_for_moon(view), None
    else:
        why, against = reason_for_play(view, better), drawback(view, choice.played, better)
    return Mistake(choice.play, choice.played, better, round(cost.mean, 1), why, against)


def _gap(
    value: Callable[[SeatView, Taken], float],
    view: SeatView,
    one: tuple[Taken, ...],
    other: tuple[Taken, ...],
) -> Gap:
    values = {taken: value(view, taken) for taken in {*one, *other}}
    return Gap.between([values[taken] for taken in one], [values[taken] for taken in other])


def _burden(view: SeatView, taken: Taken) -> float:
    """The seat's points. By either rule, a moon counts as how far it moves its shooter."""
    shooter = moon_shooter(taken)
    if shooter is None:
        return taken[view.seat]
    return -view.rules.moon_points if shooter == view.seat else view.rules.moon_points
