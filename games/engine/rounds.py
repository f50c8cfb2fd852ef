"""A round with every hand face up. Only the write path and replays may hold one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.engine.dominoes import OPENER, Domino, Dominoes, high_to_low
from games.engine.errors import IllegalMoveError, Reason
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.scoring import points_taken, round_scores
from games.engine.sizes import TABLE_SIZES, TableSize
from games.engine.tricks import Play, Trick, barred_plays, legal_plays

RULES_VERSION = 1
"""The standard game. One with house rules has `HOUSE_RULES_VERSION`."""
HOUSE_RULES_VERSION = 2
PASS = 0
_BEFORE_THE_FIRST_TRICK = Trick(PASS)


class Decision(NamedTuple):
    """What a seat is asked. `trick` counts from 1, and is `PASS` for the pass."""

    round: int
    trick: int

    @property
    def is_pass(self) -> bool:
        return self.trick == PASS


@dataclass(frozen=True)
class RoundState:
    number: int
    deal: tuple[Dominoes, ...]
    passes: tuple[Dominoes, ...]
    hands: tuple[Dominoes, ...]
    tricks: tuple[Trick, ...] = ()
    trick: Trick = _BEFORE_THE_FIRST_TRICK
    turn: int | None = None
    sevens_broken: bool = False
    rules: Rules = STANDARD_RULES

    @classmethod
    def start(
        cls, number: int, deal: Iterable[Iterable[Domino]], rules: Rules = STANDARD_RULES
    ) -> "RoundState":
        hands = tuple(map(high_to_low, deal))
        state = cls(number, deal=hands, passes=((),) * len(hands), hands=hands, rules=rules)
        return state if state.pass_distance else state._after_passing()

    @classmethod
    def restore(
        cls,
        number: int,
        deal: Sequence[Dominoes],
        passes: Sequence[Dominoes],
        plays: Sequence[Play],
        rules: Rules = STANDARD_RULES,
    ) -> "RoundState":
        """Rebuild a round from moves that were checked when they were made."""
        state = replace(cls.start(number, deal, rules), passes=tuple(passes))
        if all(passes):
            state = state._after_passing()
        return state._after_plays(plays) if plays else state

    @property
    def size(self) -> TableSize:
        return TABLE_SIZES[len(self.deal)]

    @property
    def pass_distance(self) -> int:
        return self.size.pass_distance(self.number, self.rules)

    @property
    def is_passing(self) -> bool:
        return self.trick.number == PASS

    @property
    def is_over(self) -> bool:
        return len(self.tricks) == self.size.hand_size

    @property
    def decision(self) -> Decision:
        return Decision(self.number, self.trick.number)

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.is_passing:
            return tuple(seat for seat, chosen in enumerate(self.passes) if not chosen)
        return () if self.turn is None else (self.turn,)

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple(play for trick in (*self.tricks, self.trick) for play in trick.plays)

    @property
    def play_count(self) -> int:
        return len(self.tricks) * len(self.deal) + len(self.trick.plays)

    @property
    def taken(self) -> tuple[int, ...]:
        return points_taken(self.tricks, len(self.deal))

    @property
    def scores(self) -> tuple[int, ...]:
        """What each seat adds to its total, once the round is over."""
        return round_scores(self.taken, self.rules)

    def received(self, seat: int) -> Dominoes:
        if self.is_passing:
            return ()
        return self.passes[(seat - self.pass_distance) % len(self.deal)]

    def legal_plays(self) -> Dominoes:
        if self.turn is None:
            return ()
        return legal_plays(self.hands[self.turn], self.trick, self.sevens_broken, self.rules)

    def choose_pass(self, seat: int, dominoes: Sequence[Domino]) -> "RoundState":
        """Choose or change a pass. The dominoes change hands when the last seat has chosen."""
        if not self.is_passing:
            raise IllegalMoveError(Reason.PASSING_CLOSED)
        if len(dominoes) != self.size.pass_count:
            raise IllegalMoveError(Reason.WRONG_COUNT, number=self.size.pass_count)
        for domino in dominoes:
            if domino not in self.hands[seat]:
                raise IllegalMoveError(Reason.NOT_IN_HAND, domino)
            if dominoes.count(domino) > 1:
                raise IllegalMoveError(Reason.NAMED_TWICE, domino)
        passes = (*self.passes[:seat], high_to_low(dominoes), *self.passes[seat + 1 :])
        state = replace(self, passes=passes)
        return state._after_passing() if all(passes) else state

    def play(self, seat: int, domino: Domino) -> "RoundState":
        if self.is_passing:
            raise IllegalMoveError(Reason.STILL_PASSING)
        if self.is_over:
            raise IllegalMoveError(Reason.ROUND_OVER)
        if seat != self.turn:
            raise IllegalMoveError(Reason.NOT_YOUR_TURN)
        if domino not in self.hands[seat]:
            raise IllegalMoveError(Reason.NOT_IN_HAND, domino)
        barred = barred_plays(self.hands[seat], self.trick, self.sevens_broken, self.rules)
        if reason := barred.get(domino):
            raise IllegalMoveError(reason, domino, self.trick.led_suit)
        return self._after_plays([Play(seat, domino)])

    def move(self, seat: int, dominoes: Sequence[Domino]) -> "RoundState":
        """Answer the open decision, whether it is a pass or a play."""
        if self.is_passing:
            return self.choose_pass(seat, dominoes)
        if len(dominoes) != 1:
            raise IllegalMoveError(Reason.WRONG_COUNT, number=1)
        return self.play(seat, dominoes[0])

    def _after_passing(self) -> "RoundState":
        state = replace(self, trick=Trick(1))
        hands = tuple(
            high_to_low({*dealt, *state.received(seat)}.difference(self.passes[seat]))
            for seat, dealt in enumerate(self.deal)
        )
        leader = next(seat for seat, hand in enumerate(hands) if OPENER in hand)
        return replace(state, hands=hands, turn=leader)

    def _after_plays(self, plays: Sequence[Play]) -> "RoundState":
        players = len(self.deal)
        tricks, on_table = self.tricks, self.trick.plays + tuple(plays)
        while len(on_table) >= players:
            tricks += (Trick(len(tricks) + 1, on_table[:players]),)
            on_table = on_table[players:]
        gone = {play.domino for play in plays}
        hands = tuple(tuple(held for held in hand if held not in gone) for hand in self.hands)
        turn = (on_table[-1].seat + 1) % players if on_table else tricks[-1].best.seat
        return replace(
            self,
            hands=hands,
            tricks=tricks,
            trick=Trick(len(tricks) + 1, on_table),
            turn=turn if hands[turn] else None,
            # However a point domino reaches the table, one of the rulings says it breaks 7s.
            sevens_broken=self.sevens_broken or any(domino.points for domino in gone),
        )
