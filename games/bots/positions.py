"""The public state of a round in bit sets: a fast copy of the rules, held equal by a test."""

from collections.abc import Iterator
from typing import NamedTuple

from games.bots.bits import BIT, OPENER, POINTS, SCORING, SEVENS, SUIT, to_bits
from games.bots.styles import Style
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.sizes import TABLE_SIZES
from games.engine.views import PublicView


class Position(NamedTuple):
    """`live` is every domino still in a hand. The fields from `played` describe the open trick."""

    live: int
    taken: tuple[int, ...]
    turn: int
    is_first_trick: bool
    played: int = 0
    best: int = 0
    winner: int = 0
    pot: int = 0
    bars_points: bool = False

    @classmethod
    def opening(cls, players: int, leader: int, rules: Rules = STANDARD_RULES) -> "Position":
        live = to_bits(TABLE_SIZES[players].dominoes)
        return cls(live, (0,) * players, leader, True, bars_points=rules.first_trick_is_clean)

    @property
    def players(self) -> int:
        return len(self.taken)

    @property
    def takers(self) -> list[int]:
        """The seats with points. While there is at most one, the moon is still on."""
        return [seat for seat, points in enumerate(self.taken) if points]

    def may_shoot(self, seat: int) -> bool:
        return self.taken[seat] == sum(self.taken)

    def legal(self, hand: int) -> int:
        if self.played:
            following = hand & SUIT[self.best.bit_length()]
            return following or (self.bars_points and hand & ~SCORING) or hand
        if self.is_first_trick:
            return OPENER
        return hand if any(self.taken) else hand & ~SEVENS or hand

    def choice(self, style: Style, hand: int) -> int:
        """What `style` plays here from `hand`."""
        legal, theirs = self.legal(hand), self.live & ~hand
        if legal.bit_count() == 1:
            return legal
        if not self.played:
            return style.lead(legal, theirs)
        if legal & SUIT[self.best.bit_length()]:
            after = self.players - self.played - 1
            return style.follow(legal, theirs, self.best, self.pot, after, self.winner)
        return style.slough(legal, theirs, self.winner)

    def after(self, domino: int) -> "Position":
        live, taken, turn, is_first_trick, played, best, winner, pot, bars_points = self
        pot += POINTS[domino.bit_length()]
        if not played or (domino > best and domino & SUIT[best.bit_length()]):
            best, winner = domino, turn
        if played + 1 < len(taken):
            turn = (turn + 1) % len(taken)
            return Position(
                live ^ domino,
                taken,
                turn,
                is_first_trick,
                played + 1,
                best,
                winner,
                pot,
                bars_points,
            )
        taken = (*taken[:winner], taken[winner] + pot, *taken[winner + 1 :])
        return Position(live ^ domino, taken, winner, is_first_trick=False)


def history(view: PublicView) -> Iterator[tuple[Position, int]]:
    """Each play of the round so far, with the position that it was made in."""
    plays = [play for trick in (*view.tricks, view.trick) for play in trick.plays]
    if plays:
        position = Position.opening(view.players, plays[0].seat, view.rules)
        for play in plays:
            yield position, BIT[play.domino]
            position = position.after(BIT[play.domino])


def current_position(view: PublicView) -> Position:
    if past := list(history(view)):
        position, domino = past[-1]
        return position.after(domino)
    return Position.opening(view.players, view.awaited[0], view.rules)
