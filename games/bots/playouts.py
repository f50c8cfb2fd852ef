"""Playing a round to its end with every hand known."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.bots.bits import POINTS, SCORING, SEVENS, SUIT
from games.bots.positions import Position
from games.bots.styles import Style, blocker, shooter
from games.engine.dominoes import POINTS_PER_ROUND
from games.engine.sizes import TABLE_SIZES

NEVER = POINTS_PER_ROUND + 1


class Role(NamedTuple):
    """How a seat plays: in its `style`, except while the moon is on.

    It shoots once it has `shoots_at` points and all of them, and blocks a seat with `blocks_at`.
    """

    style: Style
    shoots_at: int = NEVER
    blocks_at: int = NEVER

    def style_for(self, seat: int, taken: Sequence[int]) -> Style:
        total = sum(taken)
        if taken[seat] == total:
            return shooter(len(taken)) if total >= self.shoots_at else self.style
        if total >= self.blocks_at and total in taken:
            return blocker(len(taken), taken.index(total))
        return self.style


def _followers(players: int, leader: int) -> tuple[tuple[int, int], ...]:
    return tuple(((leader + step) % players, players - 1 - step) for step in range(1, players))


# By table size and leader: each seat that follows, and how many play after it.
_FOLLOWERS = {
    players: [_followers(players, leader) for leader in range(players)] for players in TABLE_SIZES
}


def after_passes(
    hands: Sequence[int], roles: Sequence[Role], passers: Iterable[int], distance: int
) -> list[int]:
    players, everything, after = len(hands), sum(hands), list(hands)
    for seat in passers:
        style, hand = roles[seat].style_for(seat, (0,) * players), hands[seat]
        passed = style.choose_pass(hand, everything ^ hand, TABLE_SIZES[players].pass_count)
        after[seat] ^= passed
        after[(seat + distance) % players] |= passed
    return after


def play_out(position: Position, hands: list[int], roles: Sequence[Role]) -> tuple[int, ...]:
    """The points that each seat ends with. The opener must have been led; `hands` is used up.

    This is `Position.choice` and `Position.after` in one loop, which is several times faster.
    """
    live, taken_before, leader, _, played, best, winner, pot, bars_points = position
    taken = list(taken_before)
    players = len(taken)
    followers_of = _FOLLOWERS[players]
    followers = followers_of[(leader - played) % players][played - 1 :]
    total = sum(taken)
    moon_is_on = total in taken
    styles = [role.style_for(seat, taken) for seat, role in enumerate(roles)]

    while total < POINTS_PER_ROUND:
        if not played:
            hand = hands[leader]
            legal = hand if total else hand & ~SEVENS or hand
            best = styles[leader].lead(legal, live ^ hand) if legal & (legal - 1) else legal
            hands[leader] = hand ^ best
            live ^= best
            winner, pot, followers = leader, POINTS[best.bit_length()], followers_of[leader]
        suit = SUIT[best.bit_length()]
        for seat, after in followers:
            hand = hands[seat]
            if domino := hand & suit:
                if domino & (domino - 1):
                    domino = styles[seat].follow(domino, live ^ hand, best, pot, after, winner)
                if domino > best:
                    best, winner = domino, seat
            else:
                legal = hand & ~SCORING or hand if bars_points else hand
                domino = styles[seat].slough(legal, live ^ hand, winner)
            hands[seat] = hand ^ domino
            live ^= domino
            pot += POINTS[domino.bit_length()]
        leader, played, bars_points = winner, 0, False
        if pot:
            taken[winner] += pot
            total += pot
            if moon_is_on:
                moon_is_on = taken[winner] == total
                styles = [role.style_for(seat, taken) for seat, role in enumerate(roles)]
    return tuple(taken)
