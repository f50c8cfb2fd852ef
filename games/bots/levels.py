"""The strengths that a computer player comes in."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Duty(StrEnum):
    """A way of playing that no seat can be set to."""

    STAND_IN = "stand-in"


STRONGEST = Level.HARD
QUICK_LEVELS = (Level.EASY, Level.MEDIUM)
"""These don't search, and answer in well under a millisecond."""
