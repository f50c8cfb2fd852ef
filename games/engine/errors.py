"""What the engine refuses. It gives a reason code, and the doors put that into words."""

from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from games.engine.dominoes import Domino


class Reason(StrEnum):
    NOT_YOUR_TURN = "not-your-turn"
    STILL_PASSING = "still-passing"
    PASSING_CLOSED = "passing-closed"
    ROUND_OVER = "round-over"
    WRONG_COUNT = "wrong-count"
    NAMED_TWICE = "named-twice"
    NOT_IN_HAND = "not-in-hand"
    MUST_LEAD_OPENER = "must-lead-opener"
    MUST_FOLLOW_SUIT = "must-follow-suit"
    NO_POINTS_ON_FIRST_TRICK = "no-points-on-first-trick"
    SEVENS_NOT_BROKEN = "sevens-not-broken"


class UnreadableDominoError(ValueError):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


class IllegalMoveError(ValueError):
    """`number` is the suit that must be followed, or how many dominoes the move takes."""

    def __init__(
        self, reason: Reason, domino: "Domino | None" = None, number: int | None = None
    ) -> None:
        super().__init__(reason, domino, number)
        self.reason = reason
        self.domino = domino
        self.number = number
