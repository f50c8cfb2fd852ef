"""The bots benchmark's parts beside the matches. Each prints its figures, and yields its misses."""

import time
from functools import partial
from itertools import count
from operator import sub
from statistics import fmean

from games.bots.careful import careful_move
from games.bots.levels import Duty
from games.bots.players import choose_move
from games.bots.search import search_move
from games.bots.teaching.review import choices, review
from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER
from games.engine.scoring import STANDARD_ENDING
from tests.benchmarks.rig.matches import (
    BASELINE,
    PLAYERS,
    interval,
    margin,
    numbered_deal,
    play_round,
)

SEATS = 4
SEARCH_DEALS = 200
MOST_CPU = 0.5
STAND_IN_DEALS = 400
BLUNDERS = 100
LEAST_FOUND = 0.9


def _full_search(view, seed):
    if len(view.legal) == 1 or not view.points_left:
        return careful_move(view)
    return search_move(view, seed, stops_early=False)


def _among(opponent, player, start, seat, number):
    seated = [player if each == seat else PLAYERS[opponent] for each in range(SEATS)]
    return play_round(start, seated, number, seat)


def _both_searches(number):
    """They take turns to go first, since the first fills tables that the second reads."""
    start, seat, results = numbered_deal(SEATS, number), number // SEATS % SEATS, {}
    order = [("full", _full_search), ("early", PLAYERS["hard"])]
    for name, player in order[:: 1 if number % 2 else -1]:
        state, seconds = _among("medium", player, start, seat, number)
        own = state.scores[seat]
        results[name] = own, (sum(state.scores) - own) / (SEATS - 1) - own, seconds
    return results


def early_stop(pool):
    results = list(pool.map(_both_searches, range(SEARCH_DEALS)))
    print(f"\nStopping early: hard against medium, {SEARCH_DEALS} deals at {SEATS} seats.\n")
    print("| Search | Points a round | Lead over theirs | ms a move |\n|---|---|---|---|")
    points, leads, cpu = {}, {}, {}
    for name in ("full", "early"):
        points[name], leads[name], seconds = zip(*(each[name] for each in results), strict=True)
        moves = [1000 * move for each in seconds for move in each]
        cpu[name] = fmean(moves)
        times = f"{cpu[name]:.0f} (at most {max(moves):.0f})"
        print(f"| {name} | {interval(points[name])} | {interval(leads[name])} | {times} |")
    more, lead = (list(map(sub, each["early"], each["full"])) for each in (points, leads))
    share = cpu["early"] / cpu["full"]
    print(f"| early, less full | {interval(more)} | {interval(lead)} | {share:.2f} times |")
    if share > MOST_CPU:
        yield f"at most {MOST_CPU} of the full search's CPU time"
    if fmean(more) > margin(more) or -fmean(lead) > margin(lead):
        yield "the full search's strength"


def _passes_and_hands_back(passer, follower):
    return lambda view, seed: (passer if view.is_passing else follower)(view, seed)


def _after_each_pass(number):
    """By who plays the round out, at every seat: the points after medium's and the stand-in's."""
    start, seat, chosen = numbered_deal(SEATS, number, number % 3 + 1), number % SEATS, []

    def stand_in(view, seed):
        chosen[:] = chosen or choose_move(view, Duty.STAND_IN, seed)
        return chosen

    def points(follower, passer):
        player = _passes_and_hands_back(passer, PLAYERS[follower])
        return _among(follower, player, start, seat, number)[0].scores[seat]

    passers = (PLAYERS["medium"], stand_in)
    return {each: [points(each, passer) for passer in passers] for each in (BASELINE, "medium")}


def stand_in_pass(pool):
    results = list(pool.map(_after_each_pass, range(STAND_IN_DEALS)))
    print(f"\nThe stand-in's pass: points a round, {STAND_IN_DEALS} deals at {SEATS} seats.\n")
    print("| Played out by | Medium's pass | The stand-in's | Difference |\n|---|---|---|---|")
    for follower in results[0]:
        medium, stand_in = zip(*(each[follower] for each in results), strict=True)
        more = list(map(sub, stand_in, medium))
        print(f"| {follower} | {interval(medium)} | {interval(stand_in)} | {interval(more)} |")
        if fmean(more) > margin(more):
            yield f"a stand-in's pass that is no worse than medium's, for {follower}"


def own_big_sister(view):
    """She goes ahead, where a lower 9 would have ducked."""
    if view.trick.led_suit == BIG_SISTER.suit and BIG_SISTER in view.legal:
        return BIG_SISTER if min(view.legal) < view.trick.best.domino < BIG_SISTER else None
    return None


def sister_on_the_table(view):
    """The highest goes over a sister that is in the trick, where the lowest would have ducked."""
    if {BIG_SISTER, LITTLE_SISTER} & {*view.trick.dominoes}:
        follows = view.legal[0].suit == view.trick.led_suit
        if follows and min(view.legal) < view.trick.best.domino < max(view.legal):
            return max(view.legal)
    return None


def planted(blunder, number):
    """A round of medium players in which one makes the blunder and takes that trick."""
    attempts = count()
    while True:
        players, plants = 3 + number % 4, []

        def player(view, seed, plants=plants):
            if not plants and not view.is_passing and (domino := blunder(view)):
                plants.append((len(view.played) + 1, view.seat, view.trick.number))
                return (domino,)
            return PLAYERS["medium"](view, seed)

        start = numbered_deal(players, 10_000 * number + next(attempts))
        state, _ = play_round(start, [player] * players, 0, None)
        for play, seat, trick in plants:
            if state.tricks[trick - 1].best.seat == seat:
                return state, seat, play


def _review_of(blunder, number):
    state, seat, play = planted(blunder, number)
    given = state, seat, (0,) * len(state.deal), STANDARD_ENDING
    start = time.process_time()
    plays = [mistake.play for mistake in review(*given, seed=number)]
    seconds = time.process_time() - start
    return play in plays, len(set(plays) - {play}), len(choices(*given)) - 1, seconds


def planted_blunders(pool):
    print(f"\nReviews of a medium player with one planted blunder, {BLUNDERS} rounds each.\n")
    print("| Blunder | Found | Its other choices marked | Seconds a review |\n|---|---|---|---|")
    for blunder in (own_big_sister, sister_on_the_table):
        # The review's thresholds were set on the rounds before these.
        results = pool.map(partial(_review_of, blunder), range(BLUNDERS, 2 * BLUNDERS))
        found, marked, others, seconds = zip(*results, strict=True)
        name = blunder.__name__.replace("_", " ")
        also = sum(marked) / sum(others)
        print(f"| {name} | {fmean(found):.0%} | {also:.1%} | {fmean(seconds):.2f} |")
        if fmean(found) < LEAST_FOUND:
            yield f"{LEAST_FOUND:.0%} of blunders found: {name}"
