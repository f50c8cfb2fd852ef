"""How many days a game takes, and how many mails it sends.

Careful beginners play whole games to 77 through the real services, on a simulated clock. They plan
nothing of their own, and only accept what the table offers them.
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
from django.test import override_settings  # noqa: E402

from games.bots.careful import careful_move  # noqa: E402
from games.engine.sizes import TABLE_SIZES  # noqa: E402
from games.models import Game, Notice  # noqa: E402
from games.selectors.shortcuts import shortcuts  # noqa: E402
from games.selectors.tables import player_table  # noqa: E402
from games.selectors.waiting import waiting_game_ids  # noqa: E402
from games.services import absence, habits, invitations, lobby, own_seat, plans, turns  # noqa: E402
from tests.helpers import deliver_notices, make_user  # noqa: E402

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


NOTHING, HABIT, LEADS = "nothing", "the habit", "the habit and the leads"
# The most that is allowed, by players and what they accept.
TARGETS = {
    (4, NOTHING): {"waits a round": 30},
    (4, HABIT): {"days": 23, "mails": 35},
    (4, LEADS): {"waits a round": 10, "days": 13, "mails": 22},
}


@dataclass
class Outcome:
    """`waits` is for the whole table, and leaves passes out. `turns` and `mails` are for each."""

    waits: int = 0
    turns: float = 0
    mails: float = 0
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


def visit(game, user, accepts, outcome):
    """Makes every move that waits, at the table, while the worker sends what falls due."""
    while waiting_game_ids(user.pk):
        # As the page's script does, which holds back mail about a turn that is on the screen.
        own_seat.mark_seen(game.pk, user)
        view = player_table(game.pk, user.pk).me.view
        turns.make_move(game.pk, user, view.decision, points_first_move(view))
        outcome.waits += not view.is_passing
        outcome.turns += 1 / view.players
        deliver_notices()
        if accepts != NOTHING:
            accept_offers(game, user, accepts)


def accept_offers(game, user, accepts):
    table = player_table(game.pk, user.pk)
    offered = shortcuts(table)
    if offered.habit and not table.is_my_move:
        habits.choose_habit(game.pk, user, is_on=True)
    if offered.leads and accepts == LEADS:
        round_number = table.round.round_number
        plans.change_plan(game.pk, user, round_number, lambda plan: plan.leading(offered.leads))


def play_game(players, accepts, chance):
    outcome = Outcome()
    users = [make_user() for _ in range(players)]
    with time_machine.travel(START, tick=False) as clock:
        game = Game.objects.get(pk=lobby.create_game(users[0], lobby.GameOptions("", players)))
        invitations.invite(game.pk, users[0], *(guest.email for guest in users[1:]))
        deliver_notices()
        for guest in users[1:]:
            lobby.join(game.join_token, guest)
        deliver_notices()
        for moment, user in visits(users, chance):
            clock.move_to(moment)
            if game.due_at and game.due_at <= moment:
                absence.run_clocks(game.pk)
            deliver_notices()
            visit(game, user, accepts, outcome)
            game.refresh_from_db()
            if game.status == Game.Status.FINISHED:
                clock.shift(timedelta(days=1))
                deliver_notices()
                sent = Notice.objects.filter(
                    game=game, channel=Notice.Channel.MAIL, status=Notice.Status.SENT
                )
                days = (moment - START) / timedelta(days=1)
                mails = sent.count() / players
                return replace(outcome, rounds=game.round_number, days=days, mails=mails)
    raise AssertionError("visits never end")


def with_margin(values):
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.1f} ± {margin:.1f}"


def report(players, accepts, outcomes):
    """Prints a row, and returns the figures that have targets."""
    rounds = sum(each.rounds for each in outcomes)
    waits = sum(each.waits for each in outcomes) / rounds
    days, mails = [each.days for each in outcomes], [each.mails for each in outcomes]
    print(
        f"| {players} | {accepts} | {waits:.1f} | {sum(days) / rounds:.1f} "
        f"| {rounds / len(outcomes):.1f} | {with_margin(days)} | {with_margin(mails)} "
        f"| {statistics.mean(each.turns for each in outcomes):.0f} |",
        flush=True,
    )
    return {"waits a round": waits, "days": statistics.mean(days), "mails": statistics.mean(mails)}


@override_settings(EMAIL_BACKEND="django.core.mail.backends.dummy.EmailBackend")
def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="for each row; at least 2")
    parser.add_argument("--players", type=int, nargs="+", default=list(TABLE_SIZES))
    rows = [LEADS, HABIT, NOTHING]
    parser.add_argument("--accept", nargs="+", choices=rows, default=rows)
    options = parser.parse_args()
    call_command("migrate", verbosity=0)
    chance = random.Random(7)
    print(
        "| Players | They accept | Waits a round | Days a round | Rounds to 77 | Days to 77 "
        "| Mails each | Turns each |\n|---|---|---|---|---|---|---|---|"
    )
    missed = []
    for players in options.players:
        for accepts in options.accept:
            outcomes = [play_game(players, accepts, chance) for _ in range(options.games)]
            measured = report(players, accepts, outcomes)
            missed += [
                f"Missed: at most {most} {figure} for {players} players who accept {accepts}."
                for figure, most in TARGETS.get((players, accepts), {}).items()
                if measured[figure] > most
            ]
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
