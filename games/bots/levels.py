"""The strengths that a computer player comes in."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


STRONGEST = Level.HARD
