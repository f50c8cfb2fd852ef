"""What a seat can work out about the others: what they may hold, and how they play."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from games.bots.bits import singles, to_bits
from games.bots.deals import deals
from games.bots.playouts import NEVER, Role
from games.bots.positions import Position, history
from games.bots.styles import BEGINNERS, Erratic, Style, counter
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.views import MOON_THREAT_POINTS, SeatView

# How common each kind of player is taken to be, before their plays are seen.
BEGINNER_SHARE = 0.4
COUNTER_SHARE = 0.46
SHOOTER_SHARE = 0.04
ERRATIC_SHARE = 0.1
BLOCKS_AT_SHARES = {1: 0.3, 8: 0.2, MOON_THREAT_POINTS: 0.25, NEVER: 0.25}
"""Expecting fewer blockers earns more from beginners, and loses heavily to watchful players."""

LAPSE_CHANCE = 0.3
"""How often anyone plays out of their style."""
DOUBT = 0.4
"""Scales a domino's weight each time that the seat's style would have played it, and did not."""

_ERRATIC = Role(Erratic(whim=0))


class World(NamedTuple):
    """One guess at all that is hidden."""

    hands: list[int]
    roles: list[Role]


@cache
def _role_shares(players: int, rules: Rules) -> dict[Role, float]:
    shares = {_ERRATIC: ERRATIC_SHARE}
    for blocks_at, share in BLOCKS_AT_SHARES.items():
        shoots_at = NEVER if blocks_at == NEVER else MOON_THREAT_POINTS
        for style in BEGINNERS:
            shares[Role(style, shoots_at, blocks_at)] = share * BEGINNER_SHARE / len(BEGINNERS)
        shares[Role(counter(players, rules), shoots_at, blocks_at)] = share * COUNTER_SHARE
        shares[Role(counter(players, rules), 0, blocks_at)] = share * SHOOTER_SHARE
    return shares


@dataclass
class Reading:
    """One other seat. `weights` has each hidden domino, with zero if the seat can't hold it."""

    roles: dict[Role, float]
    weights: dict[int, float]


def read_seat(view: SeatView, seat: int) -> Reading:
    """Replay the seat's turns with the dominoes that it is now known to have had."""
    unseen = to_bits(view.unseen)
    passed = 0 if view.is_passing else to_bits(view.passed)
    turns = [(position, played) for position, played in history(view) if position.turn == seat]
    known = sum(played for _, played in turns) | (passed if seat == view.passes_to else 0)
    possible = unseen & (known | ~passed)
    roles = dict(_role_shares(view.players, view.rules))
    doubts = {role: dict.fromkeys(singles(unseen), 1.0) for role in roles}
    for position, played in turns:
        hand = known & position.live
        possible &= ~_ruled_out(position, hand, played, unseen)
        verdicts: dict[Style, tuple[float, list[int]]] = {}
        for role in roles:
            style = role.style_for(seat, position.taken)
            if style not in verdicts:
                verdicts[style] = _explain(style, position, hand, played, possible)
            likelihood, preferred = verdicts[style]
            roles[role] *= likelihood
            for domino in preferred:
                doubts[role][domino] *= DOUBT
    total = sum(roles.values())
    weights = dict.fromkeys(singles(unseen), 0.0)
    for domino in singles(possible):
        weights[domino] = sum(share * doubts[role][domino] for role, share in roles.items()) / total
    return Reading(roles, weights)


def _ruled_out(position: Position, hand: int, played: int, unseen: int) -> int:
    """The dominoes that would have made this play illegal: this covers voids and both rulings."""
    return sum(domino for domino in singles(unseen) if not played & position.legal(hand | domino))


def _explain(
    style: Style, position: Position, hand: int, played: int, possible: int
) -> tuple[float, list[int]]:
    """How likely `style` was to make this play, and what it would rather have played."""
    by_chance = 1 / position.legal(hand).bit_count()
    if isinstance(style, Erratic):
        return by_chance, []
    if position.choice(style, hand) != played:
        return LAPSE_CHANCE * by_chance, []
    preferred = [
        domino for domino in singles(possible) if position.choice(style, hand | domino) != played
    ]
    return 1 - LAPSE_CHANCE + LAPSE_CHANCE * by_chance, preferred


def worlds(view: SeatView, random: Random) -> Iterator[World]:
    """Endless guesses that fit all that the seat knows. Its own role is left to the caller."""
    others = [seat for seat in range(view.players) if seat != view.seat]
    readings = [read_seat(view, seat) for seat in others]
    weights = {
        domino: [reading.weights[domino] for reading in readings]
        for domino in singles(to_bits(view.unseen))
    }
    in_trick = {play.seat for play in view.trick.plays}
    sizes = [len(view.hand) - (seat in in_trick) for seat in others]
    casts = [(list(each.roles), list(accumulate(each.roles.values()))) for each in readings]
    own_hand = to_bits(view.hand)
    for hands in deals(weights, sizes, random):
        roles = [_draw_role(choices, shares, random) for choices, shares in casts]
        hands.insert(view.seat, own_hand)
        roles.insert(view.seat, _ERRATIC)
        yield World(hands, roles)


def draw_roles(players: int, random: Random) -> list[Role]:
    """A table of players of whom nothing has been seen."""
    shares = _role_shares(players, STANDARD_RULES)
    roles, running_shares = list(shares), list(accumulate(shares.values()))
    return [_draw_role(roles, running_shares, random) for _ in range(players)]


def _draw_role(roles: list[Role], running_shares: list[float], random: Random) -> Role:
    [role] = random.choices(roles, cum_weights=running_shares)
    return Role(Erratic(random.getrandbits(32))) if role is _ERRATIC else role
