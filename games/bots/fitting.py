"""Fits the weights by self-play: `python -m games.bots.fitting --help`.

An evolution strategy. Each step tries pairs of opposite random changes on the same deals, and
moves toward the better of each pair. The result is judged on deals that no step has seen.
"""

import argparse
from collections.abc import Callable, Iterator
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.bots.beliefs import draw_roles
from games.bots.bits import OPENER, to_bits
from games.bots.playouts import Role, after_passes, play_out
from games.bots.positions import Position
from games.bots.search import Gap
from games.bots.styles import Counter, Shooter, Style
from games.bots.weights import WEIGHTS_FILE, Weights
from games.engine.scoring import moon_shooter, round_scores
from games.engine.sizes import TABLE_SIZES

SPREAD = 1.0
"""The size of a trial change to one weight."""
STRIDE = 0.5
"""The size of a step's change to one weight."""
Z_95 = 1.96


class Deal(NamedTuple):
    """The style on trial sits at seat 0, against the mix that the hard level expects."""

    hands: list[int]
    others: list[Role]
    pass_distance: int


class Pupil(NamedTuple):
    """A style to fit: the prefix of its groups of weights, and the loss that it should lower."""

    prefix: str
    style: Callable[[int, Weights], Style]
    loss: Callable[[tuple[int, ...]], float]
    loss_name: str


PUPILS = {
    "counter": Pupil(
        "safe_",
        lambda players, weights: Counter(players, weights=weights),
        lambda taken: round_scores(taken)[0],
        "points a round",
    ),
    "shooter": Pupil(
        "moon_", Shooter, lambda taken: 100 * (moon_shooter(taken) != 0), "% of moons missed"
    ),
}


def random_deals(count: int, sizes: list[int], random: Random) -> list[Deal]:
    deals = []
    for number in range(count):
        size = TABLE_SIZES[sizes[number % len(sizes)]]
        hands = map(to_bits, size.deal(random.sample(size.dominoes, len(size.dominoes))))
        others = draw_roles(size.players, random)[1:]
        deals.append(Deal(list(hands), others, random.randrange(size.players)))
    return deals


def losses(pupil: Pupil, weights: Weights, deals: list[Deal]) -> list[float]:
    styles = {players: pupil.style(players, weights) for players in {len(d.hands) for d in deals}}
    return [pupil.loss(_play(styles[len(deal.hands)], deal)) for deal in deals]


def _play(style: Style, deal: Deal) -> tuple[int, ...]:
    roles = [Role(style), *deal.others]
    passers = range(len(roles) if deal.pass_distance else 0)
    hands = after_passes(deal.hands, roles, passers, deal.pass_distance)
    leader = next(seat for seat, hand in enumerate(hands) if hand & OPENER)
    hands[leader] ^= OPENER
    return play_out(Position.opening(len(hands), leader).after(OPENER), hands, roles)


Change = dict[tuple[str, str], float]


def random_change(pupil: Pupil, weights: Weights, random: Random) -> Change:
    groups = [group for group in weights.groups if group.startswith(pupil.prefix)]
    return {(group, name): random.gauss() for group in groups for name in weights.groups[group]}


def changed(weights: Weights, change: Change, scale: float) -> Weights:
    groups = {group: dict(values) for group, values in weights.groups.items()}
    for (group, name), amount in change.items():
        groups[group][name] = round(groups[group][name] + scale * amount, 2)
    return Weights(groups)


def steps(
    pupil: Pupil, weights: Weights, sizes: list[int], pairs: int, deals: int, random: Random
) -> Iterator[Weights]:
    while True:
        changes, gains = [random_change(pupil, weights, random) for _ in range(pairs)], []
        for change in changes:
            batch = random_deals(deals, sizes, random)
            down, up = (changed(weights, change, scale) for scale in (-SPREAD, SPREAD))
            gains.append(fmean(losses(pupil, down, batch)) - fmean(losses(pupil, up, batch)))
        if length := sqrt(sum(gain * gain for gain in gains)):
            toward = {
                key: sum(gain * change[key] for gain, change in zip(gains, changes, strict=True))
                for key in changes[0]
            }
            weights = changed(weights, toward, STRIDE / length)
        yield weights


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1")
    return int(text)


def _read_arguments(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m games.bots.fitting", description=__doc__)
    add = parser.add_argument
    add("output", type=Path, help="written only if the result is clearly better than the start")
    add("--style", choices=PUPILS, default="counter")
    add("--start", type=Path, default=WEIGHTS_FILE, help="default: the weights in use")
    add("--scramble", type=float, default=0, help="first change each weight by about this much")
    add("--players", type=int, nargs="+", choices=TABLE_SIZES, default=list(TABLE_SIZES))
    add("--steps", type=_count, default=20)
    add("--pairs", type=_count, default=8, help="changes tried in a step")
    add("--deals", type=_count, default=400, help="deals for each change")
    add("--test-deals", type=_count, default=10_000)
    add("--seed", type=int, default=0)
    arguments = parser.parse_args(words)
    if not arguments.start.is_file() or not arguments.output.parent.is_dir():
        parser.error("--start must be a file of weights, and the output's folder must exist")
    return arguments


def main(words: list[str] | None = None) -> None:
    arguments = _read_arguments(words)
    pupil, random = PUPILS[arguments.style], Random(arguments.seed)
    start = Weights.load(arguments.start)
    start = fitted = changed(start, random_change(pupil, start, random), arguments.scramble)
    walk = steps(pupil, start, arguments.players, arguments.pairs, arguments.deals, random)
    for number in range(1, arguments.steps + 1):
        fitted = next(walk)
        print(f"Step {number} of {arguments.steps}", flush=True)
    unseen = random_deals(arguments.test_deals, arguments.players, random)
    before, after = losses(pupil, start, unseen), losses(pupil, fitted, unseen)
    gain = Gap.between(before, after)
    print(f"{pupil.loss_name}: {fmean(before):.2f} at the start, {fmean(after):.2f} fitted")
    print(f"Gain: {gain.mean:.2f} ± {Z_95 * gain.error:.2f}")
    if gain.mean > Z_95 * gain.error:
        fitted.save(arguments.output)
        print(f"Written to {arguments.output}")
    else:
        print("Not clearly better, so nothing is written.")


if __name__ == "__main__":
    main()
