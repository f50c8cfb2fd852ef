"""One seat's view of the table, arranged for a mail's templates from `games.voice`."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import pgettext

from games.engine.dominoes import Domino, Dominoes, write_dominoes
from games.engine.scoring import Ending
from games.engine.views import SeatView
from games.selectors.shortcuts import shortcuts
from games.selectors.tables import Me, TableView
from games.voice import alerts, hints, lessons, news, plans, played_for, prompts, terms, waits
from games.voice.news import Recap, recap
from games.voice.times import when_in_full
from games.voice.tips import tip_for


@dataclass(frozen=True)
class Laid:
    name: str
    domino: Domino
    is_best: bool


@dataclass(frozen=True)
class Score:
    name: str
    total: int
    this_round: int
    is_mine: bool


@dataclass(frozen=True)
class RoundResult:
    """`standings` are best first, each with what that round added."""

    outcome: str
    standings: list[Score]
    # What a moon is, if one was shot before a newcomer can have heard of it.
    meaning: str = ""


def local_time(moment: datetime, zone: ZoneInfo) -> str:
    with timezone.override(zone):
        return when_in_full(moment)


def describe_ending(ending: Ending, zone: ZoneInfo) -> str:
    with timezone.override(zone):
        return terms.ending_in_full(ending)


@dataclass(frozen=True)
class Position:
    table: TableView
    zone: ZoneInfo

    @property
    def me(self) -> Me:
        if self.table.me is None:
            raise ValueError("A watcher has no position.")
        return self.table.me

    @property
    def view(self) -> SeatView:
        return self.me.view

    @property
    def names(self) -> list[str]:
        return self.table.names

    @property
    def title(self) -> str:
        return alerts.numbered(self.table.game)

    @property
    def moment(self) -> str:
        return terms.moment(self.view)

    @property
    def headline(self) -> str:
        return prompts.prompt(self.table).headline

    @property
    def task(self) -> str:
        """What the rules ask of the player now, or why they aren't being asked."""
        table = self.table
        # A pass that can be changed is told beside the link that changes it.
        detail = "" if table.can_change_pass else prompts.prompt(table).detail
        absence = "" if table.game.is_finished else played_for.my_absence(self.me.player)
        return f"{detail} {absence}".strip()

    @property
    def tip(self) -> str:
        return tip_for(self.view) if self.me.is_learning and self.table.is_my_move else ""

    @property
    def hint(self) -> str:
        me = self.me
        if not (me.hint and self.table.is_my_move):
            return ""
        why = hints.reason(me.hint_reason, self.names) if me.hint_reason else ""
        return f"{hints.suggestion(me.hint, self.view.is_passing)} {why}".strip()

    @property
    def moon_line(self) -> str:
        return prompts.moon_warning(self.view, self.names) if self.table.game.memory_aid else ""

    @property
    def choices(self) -> Dominoes:
        return self.view.choices if self.table.is_my_move else ()

    @property
    def choices_line(self) -> str:
        return prompts.choices_line(self.view) if self.choices else ""

    @property
    def example(self) -> str:
        """A reply that would work."""
        if self.view.is_passing:
            suggested = shortcuts(self.table).to_pass
            dominoes = write_dominoes(suggested or self.view.hand[: self.view.size.pass_count])
            return pgettext("a reply", "pass %(dominoes)s") % {"dominoes": dominoes}
        return write_dominoes(self.choices[-1:])

    @property
    def laid(self) -> list[Laid]:
        trick = self.view.trick
        return [
            Laid(self.names[play.seat], play.domino, play == trick.best) for play in trick.plays
        ]

    @property
    def trick_line(self) -> str:
        return news.open_trick(self.table)

    @property
    def pass_line(self) -> str:
        told = news.my_pass(self.table)
        return f"{told} {prompts.pass_is_open()}" if self.table.can_change_pass else told

    @cached_property
    def news(self) -> list[str]:
        """What has happened since the player last moved, short of the open trick."""
        story = self._recap
        # The result leads the mail, and stays in the story only to part two rounds' tricks.
        if self.round_result and (told := [each for each in story.rounds if each.tricks]):
            story = replace(story, rounds=(*told[:-1], replace(told[-1], outcome="")))
        return news.in_full(self.table, story)

    @cached_property
    def round_result(self) -> RoundResult | None:
        """Of a round that has ended since the player last moved, unless it ended the game."""
        ended = next((each for each in self._recap.rounds if each.story.scores), None)
        if not ended or self.table.game.is_finished:
            return None
        rows = zip(self.scores, ended.story.scores or (), strict=True)
        standings = (replace(score, this_round=added) for score, added in rows)
        is_first_moon = ended.story.moon_shooter is not None and ended.story.number == 1
        meaning = lessons.moon(self.view.rules) if is_first_moon else ""
        return RoundResult(ended.outcome, sorted(standings, key=lambda score: score.total), meaning)

    @cached_property
    def _recap(self) -> Recap:
        return recap(self.table, self.me.moved)

    @property
    def scores(self) -> list[Score]:
        rows = zip(self.names, self.table.game.players, self.view.taken, strict=True)
        return [
            Score(name, each.score, taken, each is self.me.player) for name, each, taken in rows
        ]

    @property
    def ending_line(self) -> str:
        with timezone.override(self.zone):
            return terms.aim(self.table.game)

    @property
    def deadline_line(self) -> str:
        with timezone.override(self.zone):
            return waits.my_deadline(self.table.game, self.me.player, when_in_full)

    @property
    def plan_line(self) -> str:
        plan = self.me.plan
        return f"{plans.read_back(plan)} {plans.caveats(plan, self.view)}".strip()
