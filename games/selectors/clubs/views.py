"""A club as one member sees it, in three queries however many games it has had."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.db import connection

from accounts.text import keep_order, told_apart
from games.engine.rules import Rules
from games.engine.scoring import Ending
from games.models import Club, ClubGame, Game, Member
from games.selectors.clubs.board import Board, Step
from games.selectors.compiled import CompiledQuery, argument, columns_of

_COLUMNS = columns_of(Club)
_CLUB = CompiledQuery(Club.objects.filter(pk=argument("club_id")), *_COLUMNS)
_MEMBERS = CompiledQuery(
    Member.objects.filter(club_id=argument("club_id")).order_by("pk"),
    *("pk", "user_id", "user__name", "status"),
)
_OPEN_GAMES = CompiledQuery(
    ClubGame.objects.filter(club_id=argument("club_id"), result_number=None).order_by(
        "pk", "game__seats__position"
    ),
    *("pk", "deal", "game__name", "game__status"),
    *("game__seats__user_id", "game__seats__user__name", "game__seats__computer_name"),
)
_MINE = CompiledQuery(
    Member.objects.filter(user_id=argument("user_id"))
    .exclude(status=Member.Status.LEFT)
    .order_by("pk"),
    *("club_id", "club__name", "club__season", "status"),
)


@dataclass(frozen=True)
class MemberView:
    """`name` is empty once the account has been deleted."""

    id: int
    name: str
    status: str
    is_host: bool

    @property
    def is_in(self) -> bool:
        return self.status == Member.Status.IN

    @property
    def has_left(self) -> bool:
        return self.status == Member.Status.LEFT


@dataclass(frozen=True)
class OpenGame:
    id: int
    deal: int
    name: str
    is_paused: bool
    players: tuple[str, ...]
    is_mine: bool


@dataclass(frozen=True)
class ClubOptions:
    """Exactly one of `ending` and `length` is set: a time limit runs from each deal."""

    seat_count: int
    ending: Ending | None
    length: timedelta | None
    turn_limit: timedelta | None
    memory_aid: bool
    has_hints: bool
    rules: Rules
    computer_level: str
    season_length: int
    at_once: int


@dataclass(frozen=True)
class ClubView:
    id: int
    name: str
    join_token: str
    options: ClubOptions
    fewest_people: int
    season_dealt: int
    deal_at: datetime | None
    board: Board
    everyone: dict[int, MemberView]
    games: tuple[OpenGame, ...]
    me: MemberView

    @cached_property
    def members(self) -> list[MemberView]:
        return [each for each in self.everyone.values() if not each.has_left]

    @property
    def my_games(self) -> list[OpenGame]:
        return [game for game in self.games if game.is_mine]

    @property
    def people_lacking(self) -> int:
        return max(0, self.fewest_people - sum(each.is_in for each in self.members))


@dataclass(frozen=True)
class MyClub:
    id: int
    name: str
    season: int
    is_in: bool


@dataclass(frozen=True)
class Counted:
    """What one game did to the standings. `steps` is as they stood just after it."""

    deal: int
    season: int
    steps: tuple[Step, ...]
    counted_for_nothing: bool


def club_view(club_id: int, user_id: int, or_left: bool = False) -> ClubView:
    """To anyone but a member, the club doesn't exist. `or_left` is for saying goodbye."""
    rows = _MEMBERS.rows(club_id=club_id)
    mine = [pk for pk, user, _, status in rows if user == user_id and (or_left or _stays(status))]
    if not mine:
        raise Club.DoesNotExist
    club = Club.from_db(connection.alias, _COLUMNS, _CLUB.rows(club_id=club_id)[0])
    names = told_apart(name or "" for _, _, name, _ in rows)
    everyone = {
        pk: MemberView(pk, name, status, is_host=user is not None and user == club.host_id)
        for (pk, user, _, status), name in zip(rows, names, strict=True)
    }
    return ClubView(
        id=club.pk,
        name=keep_order(club.name),
        join_token=club.join_token,
        options=options_of(club),
        fewest_people=club.fewest_people,
        season_dealt=club.season_dealt,
        deal_at=club.deal_at,
        board=Board.load(club.board),
        everyone=everyone,
        games=_open_games(club_id, user_id),
        me=everyone[mine[0]],
    )


def options_of(club: Club) -> ClubOptions:
    return ClubOptions(
        seat_count=club.seat_count,
        ending=None if club.end_after else Ending(club.end_points, club.end_rounds),
        length=club.end_after,
        turn_limit=club.turn_limit,
        memory_aid=club.memory_aid,
        has_hints=club.has_hints,
        rules=club.rules,
        computer_level=club.computer_level,
        season_length=club.season_length,
        at_once=club.at_once,
    )


def my_clubs(user_id: int) -> tuple[MyClub, ...]:
    return tuple(
        MyClub(pk, keep_order(name), season, status == Member.Status.IN)
        for pk, name, season, status in _MINE.rows(user_id=user_id)
    )


def my_club(club_id: int | None, user_id: int) -> MyClub | None:
    clubs = my_clubs(user_id) if club_id else ()
    return next((club for club in clubs if club.id == club_id), None)


def counted(game_id: int) -> Counted | None:
    """None for the game that a club was founded from, which it didn't deal."""
    row = ClubGame.objects.filter(pk=game_id).first()
    if row is None or row.season is None:
        return None
    steps = tuple(Step(**each) for each in row.movement)
    return Counted(row.deal, row.season, steps, all(each.gained is None for each in steps))


def _stays(status: str) -> bool:
    return status != Member.Status.LEFT


def _open_games(club_id: int, user_id: int) -> tuple[OpenGame, ...]:
    tables = defaultdict(list)
    for pk, deal, name, status, user, person, computer in _OPEN_GAMES.rows(club_id=club_id):
        tables[pk, deal, name, status].append((user, keep_order(person or computer)))
    return tuple(
        OpenGame(
            pk,
            deal,
            keep_order(name),
            is_paused=status == Game.Status.PAUSED,
            players=tuple(player for _, player in seats),
            is_mine=any(user == user_id for user, _ in seats),
        )
        for (pk, deal, name, status), seats in tables.items()
    )
