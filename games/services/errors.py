"""Why a write was turned down. Nothing has changed when one of these is raised."""

from collections.abc import Mapping
from typing import Any

from games.voice.facts import Fact
from games.voice.refusals import GameRefusal


class RefusedError(Exception):
    """Carries a fact from `games.voice.refusals`. `str` gives it in the reader's words."""

    def __init__(self, why: Fact | str) -> None:
        super().__init__(why)
        self.fact = why if isinstance(why, Fact) else GameRefusal.refused(text=why)

    @property
    def code(self) -> str:
        return self.fact.code

    @property
    def params(self) -> Mapping[str, Any]:
        return self.fact.params


class LateMoveError(RefusedError):
    """The decision that was answered has closed."""


class LimitError(RefusedError):
    """One of the stated limits was reached."""
