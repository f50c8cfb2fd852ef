"""The strongest player: it plays each option out in many guessed worlds, and keeps the best."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from math import ceil, log2
from random import Random

from games.bots.beliefs import World, worlds
from games.bots.bits import OPENER, to_dominoes
from games.bots.options import Option, pass_options, play_options
from games.bots.outcomes import worth
from games.bots.playouts import play_out
from games.bots.positions import Position, current_position
from games.engine.dominoes import Dominoes
from games.engine.views import SeatView

WORK = 200_000
"""The work in one move, counted in plays of a playout."""
WORLD_COST = 0.8
"""Guessing a world costs about this many playouts."""
PASS_COST = 1.3
"""A pass's playouts cost more, since the others must pass too."""
MOST_WORLDS_A_STAGE = 1000

Taken = tuple[int, ...]
Trial = Callable[[World, list[Option]], Iterator[Taken]]
"""Plays each option out in one world."""


def search_move(view: SeatView, seed: int, work: int = WORK) -> Dominoes:
    """Successive halving: each stage gets equal work, and drops the worse half of the options."""
    if view.is_passing:
        options, trial = pass_options(view), _pass_trial(view)
    else:
        options, trial = play_options(view), _play_trial(view)
    guesses = worlds(view, Random(seed))
    worth_of = cache(partial(worth, view))
    stages = ceil(log2(len(options)))
    playouts = work / (len(view.unseen) + len(view.hand)) / (PASS_COST if view.is_passing else 1)
    totals = dict.fromkeys(options, 0.0)
    while len({option.dominoes for option in options}) > 1:
        count = min(ceil(playouts / stages / (len(options) + WORLD_COST)), MOST_WORLDS_A_STAGE)
        for world in islice(guesses, count):
            for option, taken in zip(options, trial(world, options), strict=True):
                totals[option] += worth_of(taken) + option.bias
        options = sorted(options, key=totals.__getitem__, reverse=True)[: ceil(len(options) / 2)]
    return to_dominoes(options[0].dominoes)


def _play_trial(view: SeatView) -> Trial:
    after = cache(current_position(view).after)

    def trial(world: World, options: list[Option]) -> Iterator[Taken]:
        for option in options:
            hands = world.hands.copy()
            hands[view.seat] ^= option.dominoes
            world.roles[view.seat] = option.role
            yield play_out(after(option.dominoes), hands, world.roles)

    return trial


def _pass_trial(view: SeatView) -> Trial:
    openings = [
        Position.opening(view.players, seat, view.rules).after(OPENER)
        for seat in range(view.players)
    ]

    def trial(world: World, options: list[Option]) -> Iterator[Taken]:
        before_mine = _after_their_passes(view, world)
        for option in options:
            hands = before_mine.copy()
            hands[view.seat] ^= option.dominoes
            hands[view.passes_to] |= option.dominoes
            leader = next(seat for seat, hand in enumerate(hands) if hand & OPENER)
            hands[leader] ^= OPENER
            world.roles[view.seat] = option.role
            yield play_out(openings[leader], hands, world.roles)

    return trial


def _after_their_passes(view: SeatView, world: World) -> list[int]:
    hands, everything, no_points = world.hands.copy(), sum(world.hands), (0,) * view.players
    for seat, (hand, role) in enumerate(zip(world.hands, world.roles, strict=True)):
        if seat != view.seat:
            style = role.style_for(seat, no_points)
            passed = style.choose_pass(hand, everything ^ hand, view.size.pass_count)
            hands[seat] ^= passed
            hands[(seat + view.pass_distance) % view.players] |= passed
    return hands
