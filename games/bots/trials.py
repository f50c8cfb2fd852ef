"""Playing options out side by side, in one guessed world after another."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import cycle
from random import Random

from games.bots.beliefs import World, worlds
from games.bots.bits import OPENER
from games.bots.options import Option
from games.bots.playouts import Role, after_passes, play_out
from games.bots.positions import Position, current_position
from games.bots.styles import BEGINNERS, counter
from games.engine.views import SeatView

Taken = tuple[int, ...]
Start = Callable[[int], tuple[Position, list[int]]]
"""In one world: from a move to the position and the hands that it leaves."""


class Trials:
    def __init__(self, view: SeatView, seed: int) -> None:
        self._view = view
        self._worlds = worlds(view, Random(seed))
        self._ordinary = cycle(map(Role, (*BEGINNERS, counter(view.players, view.rules))))
        self._starts = _pass_starts(view) if view.is_passing else _play_starts(view)

    def run(self, options: Sequence[Option], count: int) -> Iterator[list[Taken]]:
        """For each of `count` new worlds, the points that every seat takes after each option."""
        seat = self._view.seat
        for _ in range(count):
            world, ordinary = next(self._worlds), next(self._ordinary)
            start, outcomes = self._starts(world), []
            for option in options:
                world.roles[seat] = option.role or ordinary
                outcomes.append(play_out(*start(option.dominoes), world.roles))
            yield outcomes


def _play_starts(view: SeatView) -> Callable[[World], Start]:
    after = cache(current_position(view).after)

    def in_world(world: World) -> Start:
        def start(domino: int) -> tuple[Position, list[int]]:
            hands = world.hands.copy()
            hands[view.seat] ^= domino
            return after(domino), hands

        return start

    return in_world


def _pass_starts(view: SeatView) -> Callable[[World], Start]:
    seats = range(view.players)
    openings = [Position.opening(view.players, seat, view.rules).after(OPENER) for seat in seats]
    others = [seat for seat in seats if seat != view.seat]

    def in_world(world: World) -> Start:
        before_mine = after_passes(world.hands, world.roles, others, view.pass_distance)

        def start(passed: int) -> tuple[Position, list[int]]:
            hands = before_mine.copy()
            hands[view.seat] ^= passed
            hands[view.passes_to] |= passed
            leader = next(seat for seat, hand in enumerate(hands) if hand & OPENER)
            hands[leader] ^= OPENER
            return openings[leader], hands

        return start

    return in_world
