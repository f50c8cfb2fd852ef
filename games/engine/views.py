"""What can be known of a round: by everyone, and by one seat."""

from dataclasses import dataclass, field
from functools import cached_property

from games.engine.dominoes import POINTS_PER_ROUND, Domino, Dominoes
from games.engine.errors import Reason
from games.engine.rounds import PASS, Decision, RoundState
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.scoring import Ending, points_taken
from games.engine.sizes import TABLE_SIZES, TableSize
from games.engine.tricks import Trick, barred_plays

MOON_THREAT_POINTS = 13


@dataclass(frozen=True)
class PublicView:
    """A round as someone standing behind no player sees it. `totals` leaves this round out."""

    round_number: int
    totals: tuple[int, ...]
    ending: Ending
    tricks: tuple[Trick, ...]
    trick: Trick
    awaited: tuple[int, ...]
    sevens_broken: bool
    rules: Rules = field(default=STANDARD_RULES, kw_only=True)

    @property
    def players(self) -> int:
        return len(self.totals)

    @property
    def size(self) -> TableSize:
        return TABLE_SIZES[self.players]

    @property
    def decision(self) -> Decision:
        return Decision(self.round_number, self.trick.number)

    @property
    def is_passing(self) -> bool:
        return self.trick.number == PASS

    @property
    def pass_distance(self) -> int:
        return self.size.pass_distance(self.round_number, self.rules)

    @cached_property
    def taken(self) -> tuple[int, ...]:
        return points_taken(self.tricks, self.players)

    @property
    def points_left(self) -> int:
        """Points that nobody has taken yet, those in the open trick included."""
        return POINTS_PER_ROUND - sum(self.taken)

    @cached_property
    def played(self) -> frozenset[Domino]:
        return frozenset(
            play.domino for trick in (*self.tricks, self.trick) for play in trick.plays
        )

    @cached_property
    def voids(self) -> tuple[frozenset[int], ...]:
        """For each seat, the suits that it has failed to follow."""
        voids: list[set[int]] = [set() for _ in range(self.players)]
        for trick in (*self.tricks, self.trick):
            for seat, domino in trick.plays[1:]:
                if domino.suit != (led_suit := trick.plays[0].domino.suit):
                    voids[seat].add(led_suit)
        return tuple(map(frozenset, voids))

    @property
    def moon_threat(self) -> int | None:
        """The seat that has every point so far, once that is enough to worry about."""
        most = max(self.taken)
        if most >= MOON_THREAT_POINTS and most == sum(self.taken):
            return self.taken.index(most)
        return None


@dataclass(frozen=True)
class SeatView(PublicView):
    """All that one seat knows. During the pass, `hand` still includes what is `passed`."""

    seat: int
    hand: Dominoes
    passed: Dominoes
    received: Dominoes

    @property
    def is_awaited(self) -> bool:
        return self.seat in self.awaited

    @property
    def passes_to(self) -> int:
        return (self.seat + self.pass_distance) % self.players

    @property
    def receives_from(self) -> int:
        return (self.seat - self.pass_distance) % self.players

    @cached_property
    def barred(self) -> dict[Domino, Reason]:
        """On this seat's turn to play, why each domino that is not legal is not."""
        if self.is_passing or not self.is_awaited:
            return {}
        return barred_plays(self.hand, self.trick, self.sevens_broken, self.rules)

    @cached_property
    def legal(self) -> Dominoes:
        """What this seat may play now: nothing during the pass or another seat's turn."""
        if self.is_passing or not self.is_awaited:
            return ()
        return tuple(domino for domino in self.hand if domino not in self.barred)

    @property
    def choices(self) -> Dominoes:
        """What a move is picked from: the hand for a pass, and the legal plays otherwise."""
        return self.hand if self.is_passing else self.legal

    def allows(self, move: Dominoes) -> bool:
        count = self.size.pass_count if self.is_passing else 1
        return len(move) == len(set(move).intersection(self.choices)) == count

    @cached_property
    def unseen(self) -> Dominoes:
        """The dominoes in other hands, low to high."""
        known = self.played.union(self.hand)
        return tuple(domino for domino in self.size.dominoes if domino not in known)


def public_view(state: RoundState, totals: tuple[int, ...], ending: Ending) -> PublicView:
    return PublicView(
        round_number=state.number,
        totals=totals,
        ending=ending,
        tricks=state.tricks,
        trick=state.trick,
        awaited=state.awaited,
        sevens_broken=state.sevens_broken,
        rules=state.rules,
    )


def seat_view(state: RoundState, seat: int, totals: tuple[int, ...], ending: Ending) -> SeatView:
    return SeatView(
        round_number=state.number,
        totals=totals,
        ending=ending,
        tricks=state.tricks,
        trick=state.trick,
        awaited=state.awaited,
        sevens_broken=state.sevens_broken,
        rules=state.rules,
        seat=seat,
        hand=state.hands[seat],
        passed=state.passes[seat],
        received=state.received(seat),
    )
