"""How often a game waits for a person, and how many days it takes.

Careful beginners play whole games to 77 through the real services, on a simulated clock.
"""

import argparse
import math
import os
import random
import statistics
import sys
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import count

import django
import time_machine

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402

from games.bots.careful import careful_move, danger  # noqa: E402
from games.engine.sizes import TABLE_SIZES  # noqa: E402
from games.models import Game  # noqa: E402
from games.selectors.tables import player_table  # noqa: E402
from games.selectors.waiting import waiting_game_ids  # noqa: E402
from games.services import lobby, turns  # noqa: E402
from tests.helpers import make_user  # noqa: E402

START = datetime(2030, 1, 1, tzinfo=UTC)
VISIT_HOURS = ((7, 10), (12, 15), (18, 22))


def worth(domino):
    return domino.points, domino.value, domino.suit


def points_first_move(view):
    """The careful beginner to whom the most dangerous domino is the one worth most."""
    if view.is_passing:
        return tuple(sorted(view.hand, key=worth)[-view.size.pass_count :])
    if view.trick.plays and view.legal[0].suit != view.trick.led_suit:
        return (max(view.legal, key=worth),)
    return careful_move(view)


def leave_no_plan(plan, view, hand):
    return plan


def leave_orders(plan, view, hand):
    return replace(plan, duck=True, sloughs=tuple(sorted(hand, key=worth, reverse=True)))


def leave_orders_and_lead(plan, view, hand):
    leads = [domino for domino in hand if view.sevens_broken or not domino.is_seven]
    return replace(leave_orders(plan, view, hand), lead=min(leads, key=danger, default=None))


HABITS = {
    "default settings": (points_first_move, leave_no_plan),
    "default settings, shedding high dominoes before 7s": (careful_move, leave_no_plan),
    "duck order and slough list": (points_first_move, leave_orders),
    "those and a planned lead": (points_first_move, leave_orders_and_lead),
}
# The most waits a round, by players and habit.
TARGETS = {(4, "default settings"): 30, (4, "those and a planned lead"): 10}


@dataclass
class Outcome:
    waits: int = 0
    rounds: int = 0
    days: float = 0


def visits(users, chance):
    """Each player looks in once in the morning, once at midday and once in the evening."""
    for day in count():
        today = [
            (START + timedelta(days=day, hours=chance.uniform(*hours)), user)
            for user in users
            for hours in VISIT_HOURS
        ]
        yield from sorted(today, key=lambda visit: visit[0])


def take_turn(game, user, habit):
    """Returns whether it was a play, since passes don't count as waits."""
    view = player_table(game.pk, user.pk).me.view
    choose, leave = habit
    chosen = choose(view)
    kept = [domino for domino in view.hand if domino not in chosen]
    turns.make_move(game.pk, user, view.decision, chosen, then=lambda plan: leave(plan, view, kept))
    return not view.is_passing


def play_game(players, habit, chance):
    outcome = Outcome()
    users = [make_user() for _ in range(players)]
    with time_machine.travel(START, tick=False) as clock:
        game = Game.objects.get(pk=lobby.create_game(users[0], lobby.GameOptions("", players)))
        for guest in users[1:]:
            lobby.join(game.join_token, guest)
        for moment, user in visits(users, chance):
            clock.move_to(moment)
            while waiting_game_ids(user.pk):
                outcome.waits += take_turn(game, user, habit)
            game.refresh_from_db()
            if game.status == Game.Status.FINISHED:
                days = (moment - START) / timedelta(days=1)
                return replace(outcome, rounds=game.round_number, days=days)
    raise AssertionError("visits never end")


def report(players, name, outcomes):
    """Prints a row, and returns the waits a round."""
    rounds = sum(outcome.rounds for outcome in outcomes)
    per_game = [outcome.waits / outcome.rounds for outcome in outcomes]
    margin = 1.96 * statistics.stdev(per_game) / math.sqrt(len(per_game))
    waits, days = sum(each.waits for each in outcomes), sum(each.days for each in outcomes)
    print(
        f"| {players} | {name} | {waits / rounds:.1f} ± {margin:.1f} | {days / rounds:.1f} "
        f"| {rounds / len(outcomes):.1f} | {days / len(outcomes):.0f} |",
        flush=True,
    )
    return waits / rounds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="for each row; at least 2")
    parser.add_argument("--players", type=int, nargs="+", default=list(TABLE_SIZES))
    options = parser.parse_args()
    call_command("migrate", verbosity=0)
    chance = random.Random(7)
    print("| Players | Habits | Waits a round | Days a round | Rounds to 77 | Days to 77 |")
    print("|---|---|---|---|---|---|")
    missed = []
    for players in options.players:
        for name, habit in HABITS.items():
            outcomes = [play_game(players, habit, chance) for _ in range(options.games)]
            if report(players, name, outcomes) > (most := TARGETS.get((players, name), math.inf)):
                missed.append(f"Missed: at most {most} waits for {players} players, {name}.")
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
