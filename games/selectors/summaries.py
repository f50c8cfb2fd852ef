"""A game and its players as anyone at the table may know them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.utils.translation import gettext

from accounts.text import keep_order, told_apart
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.scoring import Ending, add_scores, moon_shooter, round_scores
from games.models import Game, Round, Seat
from games.models.game import is_live, stored_rules

# After this long, the other players needn't wait for the host, or for a turn with no limit.
PATIENCE = timedelta(weeks=1)


@dataclass(frozen=True)
class Player:
    seat_id: int
    position: int
    name: str
    computer_level: str
    is_host: bool
    is_vacated: bool
    joined: tuple[int, int]
    score: int
    won: bool
    is_awaited: bool
    awaited_since: datetime | None
    deadline: datetime | None
    nudged_at: datetime | None
    has_stand_in: bool
    away: str
    away_until: datetime | None
    agrees_to_end: bool
    # The day that they chose, which is the same for a reader in any time zone.
    back_on: date | None = None
    overdue_at: datetime | None = None
    kept_since: datetime | None = None
    has_successor: bool = False

    @property
    def is_computer(self) -> bool:
        return bool(self.computer_level)

    @property
    def is_played_by_person(self) -> bool:
        return not self.is_computer and not self.has_stand_in

    @property
    def has_vote(self) -> bool:
        """Someone whose seat the stand-in has kept has stopped answering, so can't be asked."""
        return not self.is_computer and (bool(self.away) or not self.has_stand_in)

    def has_vanished(self, now: datetime) -> bool:
        """Whether they have kept the table waiting too long, with no deadline to move it on."""
        if not self.is_played_by_person or self.away or self.deadline:
            return False
        if self.overdue_at:
            return self.is_awaited and now >= self.overdue_at
        return self.is_awaited and _is_long_past(self.awaited_since, now)


@dataclass(frozen=True)
class GameSummary:
    id: int
    name: str
    status: str
    seat_count: int
    ending: Ending
    turn_limit: timedelta | None
    memory_aid: bool
    is_practice: bool
    round_number: int
    version: int
    chat_count: int
    paused_at: datetime | None
    paused_for_absence: bool
    end_reason: str
    finished_at: datetime | None
    rematch_id: int | None
    players: tuple[Player, ...]
    rules: Rules = STANDARD_RULES
    has_hints: bool = False
    club_id: int | None = None

    @property
    def is_playing(self) -> bool:
        return self.status == Game.Status.PLAYING

    @property
    def is_live(self) -> bool:
        return is_live(self.turn_limit)

    @property
    def is_paused(self) -> bool:
        return self.status == Game.Status.PAUSED

    @property
    def is_finished(self) -> bool:
        return self.status == Game.Status.FINISHED

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(player.score for player in self.players)

    @property
    def awaited(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.is_awaited)

    @property
    def winners(self) -> tuple[Player, ...]:
        """Empty until the end, and also if the game ended with no round scored."""
        return tuple(player for player in self.players if player.won)

    @property
    def has_one_person(self) -> bool:
        return sum(not player.is_computer for player in self.players) == 1

    @property
    def end_is_proposed(self) -> bool:
        return not self.is_finished and any(player.agrees_to_end for player in self.players)

    def has_another_deal(self, now: datetime) -> bool:
        """Whether one may yet come. A game to a target can always end with the round in play."""
        is_last = self.ending.is_reached(self.totals, self.round_number, now)
        return not (is_last or self.is_finished)

    def seats_to_offer(self, now: datetime) -> list[Player]:
        """Those that the stand-in has kept for a week, and that aren't on offer yet."""
        kept = (each for each in self.players if _is_long_past(each.kept_since, now))
        return [each for each in kept if not each.is_vacated and self.has_another_deal(now)]

    @property
    def yet_to_agree(self) -> tuple[Player, ...]:
        return tuple(each for each in self.players if each.has_vote and not each.agrees_to_end)

    def ends_with_vote_of(self, player: Player) -> bool:
        return all(each.seat_id == player.seat_id for each in self.yet_to_agree)

    def ends_without(self, player: Player) -> bool:
        """Whether the game would end early if this player left, or lost their seat."""
        others = [each for each in self.players if each.has_vote and each.seat_id != player.seat_id]
        return bool(others) and all(each.agrees_to_end for each in others)

    def can_resume(self, player: Player, now: datetime) -> bool:
        if not self.is_paused or self.paused_for_absence:
            return False
        return player.is_host or _is_long_past(self.paused_at, now)


@dataclass(frozen=True)
class ScoreLine:
    number: int
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    moon_shooter: int | None


def summarize(game: Game, seats: Sequence[Seat]) -> GameSummary:
    """`seats` are all of the game's, in order, with their users loaded."""
    # Pages and mail call their reader "You".
    names = told_apart((seat.name for seat in seats), reserved=gettext("You"))
    players = [_player(game, seat, name) for seat, name in zip(seats, names, strict=True)]
    return GameSummary(
        id=game.pk,
        name=keep_order(game.name),
        status=game.status,
        seat_count=game.seat_count,
        ending=game.ending,
        turn_limit=game.turn_limit,
        memory_aid=game.memory_aid,
        is_practice=game.is_practice,
        round_number=game.round_number,
        version=game.version,
        chat_count=game.chat_count,
        paused_at=game.paused_at,
        paused_for_absence=game.paused_for_absence,
        end_reason=game.end_reason,
        finished_at=game.finished_at,
        rematch_id=game.rematch_id,
        players=tuple(players),
        rules=game.rules,
        club_id=game.club_id,
        has_hints=game.has_hints,
    )


def _player(game: Game, seat: Seat, name: str) -> Player:
    return Player(
        seat_id=seat.pk,
        position=seat.position,
        name=name,
        computer_level=seat.computer_level,
        is_host=seat.user_id is not None and seat.user_id == game.host_id,
        is_vacated=seat.offer_token is not None,
        joined=(seat.joined_round, seat.joined_plays),
        score=seat.score,
        won=seat.won,
        is_awaited=game.status == Game.Status.PLAYING and seat.awaited_round is not None,
        awaited_since=seat.awaited_since,
        deadline=seat.deadline,
        nudged_at=seat.nudged_at,
        has_stand_in=seat.has_stand_in,
        away=seat.away,
        away_until=seat.away_until,
        agrees_to_end=seat.agrees_to_end,
        back_on=seat.back_on,
        overdue_at=seat.overdue_at,
        kept_since=seat.kept_since if seat.kept_by_stand_in else None,
        has_successor=seat.successor_id is not None,
    )


def _is_long_past(moment: datetime | None, now: datetime) -> bool:
    return moment is not None and now >= moment + PATIENCE


def score_sheet(game_id: int) -> tuple[ScoreLine, ...]:
    """A line for each finished round, from its stored points."""
    lines: list[ScoreLine] = []
    columns = ("number", "taken", "game__rules_version", "game__house_rules")
    for number, taken, *rules in Round.objects.filter(game_id=game_id).values_list(*columns):
        if taken is None:
            break
        scores = round_scores(taken, stored_rules(*rules))
        totals = add_scores(lines[-1].totals, scores) if lines else scores
        lines.append(ScoreLine(number, scores, totals, moon_shooter(taken)))
    return tuple(lines)
