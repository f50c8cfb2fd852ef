"""The moves worth playing out, each with a plan for the rest of the round."""

from collections.abc import Iterator
from typing import NamedTuple

from games.bots import ratings
from games.bots.bits import POINTS, SUIT, SUITS, singles, to_bits
from games.bots.careful import careful_move
from games.bots.holdings import Holding, Rating
from games.bots.playouts import Role
from games.bots.positions import current_position
from games.bots.styles import counter
from games.engine.views import SeatView

SAFE_PASSES = 10
MOON_PASSES = 5
HABIT_BIAS = 0.1
"""Settles near ties for the play that a practised player would make without thought."""
PASS_BIAS = 0.03
"""What a unit of a pass's rating is worth, in points."""


class Option(NamedTuple):
    """`bias` is added to the option's average worth.

    With no `role`, an ordinary player has the rest of the round, and isn't after the moon.
    """

    dominoes: int
    role: Role | None
    bias: float = 0


def play_options(view: SeatView) -> list[Option]:
    """Each play, to be followed by avoiding points, and by shooting or blocking if that is on."""
    position, hand, style = (
        current_position(view),
        to_bits(view.hand),
        counter(view.players, view.rules),
    )
    habit = position.choice(style, hand)
    roles = [Role(style)]
    if position.may_shoot(view.seat):
        roles.append(Role(style, shoots_at=0))
    elif len(position.takers) == 1:
        roles.append(Role(style, blocks_at=1))
    rivals = position.live & ~hand | position.best
    return [
        Option(habit, role, HABIT_BIAS) if habit in run else Option(run[0], role)
        for run in _runs(to_bits(view.legal), rivals)
        for role in roles
    ]


def _runs(legal: int, rivals: int) -> list[list[int]]:
    """Groups that play alike: of one suit and equal points, with no rival between them."""
    runs: list[list[int]] = []
    for domino in singles(legal):
        last = runs[-1][-1] if runs else 0
        same_suit = last & SUIT[domino.bit_length()]
        same_points = POINTS[last.bit_length()] == POINTS[domino.bit_length()]
        if same_suit and same_points and not rivals & (domino - last):
            runs[-1].append(domino)
        else:
            runs.append([domino])
    return runs


def pass_options(view: SeatView) -> list[Option]:
    """The best-rated passes for avoiding points and for the moon, and the beginner's."""
    safe = Role(counter(view.players, view.rules))
    options = [
        *_best_passes(view, ratings.safe_passes, safe, SAFE_PASSES),
        *_best_passes(view, ratings.moon_passes, safe._replace(shoots_at=0), MOON_PASSES),
    ]
    return _with_the_obvious_pass(view, options, safe)


def ordinary_options(view: SeatView) -> list[Option]:
    """Moves for an ordinary player to go on from. A moon is one only if it is well under way."""
    if view.is_passing:
        options = list(_best_passes(view, ratings.safe_passes, None, SAFE_PASSES))
        return _with_the_obvious_pass(view, options, None)
    plays = play_options(view)
    options = list(dict.fromkeys(option._replace(role=None) for option in plays))
    if view.moon_threat == view.seat:
        options += [option for option in plays if option.role and option.role.shoots_at == 0]
    return options


def _with_the_obvious_pass(
    view: SeatView, options: list[Option], role: Role | None
) -> list[Option]:
    obvious = to_bits(careful_move(view))
    if any(option.dominoes == obvious for option in options):
        return options
    return [*options, Option(obvious, role, min(option.bias for option in options))]


def _best_passes(view: SeatView, rating: Rating, role: Role | None, count: int) -> Iterator[Option]:
    """Builds passes a domino at a time, each rated against the hand that is left."""
    hand, everything = to_bits(view.hand), to_bits(view.size.dominoes)
    scores = {0: 0.0}
    for _ in range(view.size.pass_count):
        longer: dict[int, float] = {}
        for passed, so_far in scores.items():
            kept = hand ^ passed
            for suit in filter(kept.__and__, SUITS):
                holding = Holding(kept & suit, everything & ~kept & suit, view.players - 1)
                for score, domino in rating(holding):
                    total = so_far + score
                    longer[passed | domino] = max(total, longer.get(passed | domino, total))
        scores = longer
    ranked = sorted(scores, key=lambda passed: (scores[passed], passed), reverse=True)
    for passed in ranked[:count]:
        yield Option(passed, role, PASS_BIAS * (scores[passed] - scores[ranked[0]]))
