"""One seat's view of the table, in the sentences that mail is made of."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from games.engine.dominoes import Domino, Dominoes, write_dominoes
from games.engine.plans import orders_are_paused
from games.engine.scoring import Ending
from games.engine.tricks import Play, Trick
from games.engine.views import SeatView
from games.models import Source
from games.selectors.tables import Me, RoundStory, TableView, news_since
from games.wording import counted, describe_plan, listed, moon_warning, suit_name

_PLAYED_BY = {
    Source.AUTOMATIC.value: " (played for you)",
    Source.PLAN.value: " (by your plan)",
    Source.STAND_IN.value: " (by a stand-in)",
}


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


def local_time(moment: datetime, zone: ZoneInfo) -> str:
    local = moment.astimezone(zone)
    return f"{local:%A} {local.day} {local:%B}, {local:%H:%M %Z}"


def describe_ending(ending: Ending, zone: ZoneInfo) -> str:
    if ending.time:
        return f"The game ends on {local_time(ending.time, zone)}."
    if ending.rounds:
        return f"The game lasts {counted(ending.rounds, 'round')}."
    return f"The game ends when someone reaches {ending.points}."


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
        """With the number, since a rematch has the same name and subjects must differ."""
        return f"{self.table.game.name} #{self.table.game.id}"

    @property
    def moment(self) -> str:
        trick = "" if self.view.is_passing else f", trick {self.view.trick.number}"
        return f"round {self.view.round_number}{trick}"

    @property
    def headline(self) -> str:
        game = self.table.game
        if not game.is_playing:
            return "The game is paused" if game.is_paused else "The game is over"
        if not self.table.is_my_move:
            return f"Waiting for {listed(player.name for player in game.awaited)}"
        if self.view.is_passing:
            return "Your pass"
        return "Your turn" if self.view.trick.plays else "Your lead"

    @property
    def task(self) -> str:
        """What the rules ask of the player now."""
        view = self.view
        if not self.table.is_my_move:
            has_stand_in = self.me.player.has_stand_in and not self.table.game.is_finished
            return (
                "A stand-in has your seat: open the table to take it back." if has_stand_in else ""
            )
        if view.is_passing:
            count = counted(view.size.pass_count, "domino", "dominoes")
            return f"Choose {count} for {self.names[view.passes_to]}."
        if view.trick.led_suit is None:
            return "7s are broken." if view.sevens_broken else "7s are not broken yet."
        led = f"{suit_name(view.trick.led_suit).capitalize()} were led"
        if view.legal[0].suit == view.trick.led_suit:
            return f"{led}, and you must follow suit."
        first_trick = " Points can't go on the first trick." if view.barred else ""
        return f"{led}, and you have none, so slough a domino.{first_trick}"

    @property
    def moon_line(self) -> str:
        return moon_warning(self.view, self.names) if self.table.game.memory_aid else ""

    @property
    def choices(self) -> Dominoes:
        return self.view.choices if self.table.is_my_move else ()

    @property
    def choices_line(self) -> str:
        """Programs read this line, so its form is fixed."""
        count = self.view.size.pass_count
        label = f"Pass {count} of" if self.view.is_passing else "You can play"
        return f"{label}: {write_dominoes(self.choices)}" if self.choices else ""

    @property
    def example(self) -> str:
        """A reply that would work."""
        if self.view.is_passing:
            return f"pass {write_dominoes(self.view.hand[: self.view.size.pass_count])}"
        return write_dominoes(self.choices[-1:])

    @property
    def laid(self) -> list[Laid]:
        trick = self.view.trick
        return [
            Laid(self.names[play.seat], play.domino, play == trick.best) for play in trick.plays
        ]

    @property
    def trick_line(self) -> str:
        trick = self.view.trick
        if not trick.plays:
            return ""
        stake = f", with {counted(trick.points, 'point')} in the trick" if trick.points else ""
        return f"{self._plays(trick, self.table.story)}. {trick.best.domino} is highest{stake}."

    @property
    def pass_line(self) -> str:
        view = self.view
        if not view.passed:
            return ""
        passed = f"{listed(view.passed)} to {self.names[view.passes_to]}"
        if view.is_passing:
            return f"You are passing {passed}. You can change that until everyone has passed."
        giver = self.names[view.receives_from]
        return f"You passed {passed}, and got {listed(view.received)} from {giver}."

    @cached_property
    def news(self) -> list[str]:
        """What has happened since the player last moved, short of the open trick."""
        lines = []
        for story, tricks in self._new_tricks():
            if self.me.moved <= (story.number, 0):
                lines += self._stand_in_passes(story)
            finished = (trick for trick in tricks if len(trick.plays) == self.view.players)
            lines += [self._trick_taken(trick, story) for trick in finished]
            if story.scores:
                lines.append(self._round_ended(story, story.scores))
        return lines

    @property
    def scores(self) -> list[Score]:
        rows = zip(self.names, self.table.game.players, self.view.taken, strict=True)
        return [
            Score(name, each.score, taken, each is self.me.player) for name, each, taken in rows
        ]

    @property
    def ending_line(self) -> str:
        return f"Fewest points wins. {describe_ending(self.table.game.ending, self.zone)}"

    @property
    def deadline_line(self) -> str:
        deadline = self.me.player.deadline
        if not (deadline and self.table.is_my_move):
            return ""
        return f"Move by {local_time(deadline, self.zone)}, or a stand-in moves for you."

    @property
    def plan_line(self) -> str:
        sentences = describe_plan(self.me.plan)
        if sentences and orders_are_paused(self.view):
            sentences.append("These orders are on hold, because someone may shoot the moon.")
        return " ".join(sentences)

    def _new_tricks(self) -> list[tuple[RoundStory, tuple[Trick, ...]]]:
        # The round in play comes even with no new trick, since a stand-in may have passed in it.
        news = news_since(self.table, self.me.moved)
        has_current = any(story.number == self.table.story.number for story, _ in news)
        return news if has_current else [*news, (self.table.story, ())]

    def _stand_in_passes(self, story: RoundStory) -> list[str]:
        seats = story.stand_in_passes
        names = ["you" if seat == self.view.seat else self.names[seat] for seat in seats]
        return [f"A stand-in passed for {listed(names)}."] if names else []

    def _plays(self, trick: Trick, story: RoundStory) -> str:
        def told(play: Play) -> str:
            by = _PLAYED_BY.get(story.played_for.get(play.domino, ""), "")
            return f"{self.names[play.seat]} {play.domino}{by}"

        return ", ".join(map(told, trick.plays))

    def _trick_taken(self, trick: Trick, story: RoundStory) -> str:
        points = f", and {counted(trick.points, 'point')}" if trick.points else ""
        taker = self.names[trick.best.seat]
        return f"Trick {trick.number}: {self._plays(trick, story)}. {taker} took it{points}."

    def _round_ended(self, story: RoundStory, scores: tuple[int, ...]) -> str:
        added = ", ".join(
            f"{name} +{score}" for name, score in zip(self.names, scores, strict=True)
        )
        shooter = story.moon_shooter
        moon = "" if shooter is None else f" {self.names[shooter]} shot the moon!"
        return f"Round {story.number} is over.{moon} {added}."
