"""Whom else the table waits for, and what the viewer can do about it."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from games.selectors.summaries import GameSummary, Player
from games.selectors.tables import TableView
from games.services.turns import NUDGE_GAP
from games.voice import times
from games.voice.prompts import Prompt, pass_direction, prompt
from games.voice.terms import progress
from games.voice.times import when
from games.voice.waits import their_deadline

# With the released names that have moved to `games.voice`.
__all__ = ["Prompt", "Wait", "day", "pass_direction", "progress", "prompt", "waits", "when"]


@dataclass(frozen=True)
class Wait:
    """Another person whom the table is waiting for, and what can be done about it."""

    player: Player
    text: str
    can_nudge: bool
    can_replace: bool


def day(moment: datetime) -> str:
    """Released. A day that a player chose is `times.day` of the date itself."""
    return times.day(timezone.localdate(moment))


def waits(table: TableView) -> list[Wait]:
    others = (each for each in table.game.awaited if each.position != table.viewer)
    return [_wait(table.game, each) for each in others if each.is_played_by_person]


def _wait(game: GameSummary, player: Player) -> Wait:
    now = timezone.now()
    was_nudged = player.nudged_at is not None and now < player.nudged_at + NUDGE_GAP
    can_nudge = not (was_nudged or player.away)
    return Wait(player, their_deadline(game, player), can_nudge, player.has_vanished(now))
