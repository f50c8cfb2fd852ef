"""Standings, ratings and records: what a club's results add up to, taken in order."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from openskill.models import BradleyTerryFull

FIRST_PLACE_POINTS = 100
# What the average seat earns, so that a turn to rest neither helps nor harms.
REST_POINTS = FIRST_PLACE_POINTS // 2
FIRST_RATING = 1000
_RATING_SCALE = 10
# It compares each pair. Plackett-Luce would rate a shared win no higher than third place.
_SKILL = BradleyTerryFull()


@dataclass(frozen=True)
class Finish:
    member: int
    score: int
    won: bool = False
    moons: int = 0
    gave_up_seat: bool = False

    @property
    def rank(self) -> float:
        return math.inf if self.gave_up_seat else self.score


@dataclass(frozen=True)
class Result:
    """Of members only. It is empty for a game that ended with no round scored."""

    finishes: tuple[Finish, ...] = ()
    rested: tuple[int, ...] = ()


@dataclass
class Line:
    """One member's season."""

    points: int = 0
    games: int = 0
    wins: int = 0


@dataclass
class Career:
    games: int = 0
    wins: int = 0
    moons: int = 0
    titles: int = 0
    run: int = 0
    longest_run: int = 0
    best_rating: int = 0
    mu: float = _SKILL.mu
    sigma: float = _SKILL.sigma
    # How often they finished ahead of, behind and level with each other member.
    against: dict[str, list[int]] = field(default_factory=dict)

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + (self.mu - _SKILL.mu) * _RATING_SCALE)


@dataclass(frozen=True)
class Step:
    """A member's line just after a game. `was` is their place before it, if they had one."""

    member: int
    place: int
    was: int | None
    points: int
    gained: int | None
    rating: int
    rating_change: int

    @property
    def climb(self) -> int:
        return (self.was or self.place) - self.place


@dataclass
class Board:
    season: int = 1
    lines: dict[int, Line] = field(default_factory=dict)
    last_lines: dict[int, Line] = field(default_factory=dict)
    careers: dict[int, Career] = field(default_factory=dict)
    # For each closed season in turn, the members with the most points.
    champions: list[list[int]] = field(default_factory=list)

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> "Board":
        def by_member(part: str, kind: type) -> dict[int, Any]:
            return {int(pk): kind(**each) for pk, each in stored.get(part, {}).items()}

        return cls(
            stored.get("season", 1),
            by_member("lines", Line),
            by_member("last_lines", Line),
            by_member("careers", Career),
            list(stored.get("champions", ())),
        )

    @property
    def stored(self) -> dict[str, Any]:
        return asdict(self)

    def career(self, member: int) -> Career:
        return self.careers.get(member) or Career()

    def count(self, result: Result) -> list[Step]:
        """Returns the standings as the game has left them."""
        were = places(self.lines)
        ratings = {member: career.rating for member, career in self.careers.items()}
        gained = dict.fromkeys(result.rested, REST_POINTS)
        for finish in result.finishes:
            rivals = [each for each in result.finishes if each is not finish]
            gained[finish.member] = _points(finish, rivals)
            self._count_finish(finish, rivals)
        for member, points in gained.items():
            self.lines.setdefault(member, Line()).points += points
        self._rate(result.finishes)
        return [
            Step(
                member,
                place,
                were.get(member),
                self.lines[member].points,
                gained.get(member),
                rating := self.career(member).rating,
                rating - ratings.get(member, FIRST_RATING),
            )
            for member, place in places(self.lines).items()
        ]

    def close_season(self) -> None:
        champions = [member for member, place in places(self.lines).items() if place == 1]
        for member in champions:
            self.careers.setdefault(member, Career()).titles += 1
        self.champions.append(champions)
        self.season, self.last_lines, self.lines = self.season + 1, self.lines, {}

    def _count_finish(self, finish: Finish, rivals: list[Finish]) -> None:
        line = self.lines.setdefault(finish.member, Line())
        career = self.careers.setdefault(finish.member, Career())
        for tally in (line, career):
            tally.games += 1
            tally.wins += finish.won
        career.moons += finish.moons
        career.run = career.run + 1 if finish.won else 0
        career.longest_run = max(career.longest_run, career.run)
        for rival in rivals:
            ahead, behind, level = career.against.get(str(rival.member), (0, 0, 0))
            career.against[str(rival.member)] = [
                ahead + (finish.rank < rival.rank),
                behind + (finish.rank > rival.rank),
                level + (finish.rank == rival.rank),
            ]

    def _rate(self, finishes: tuple[Finish, ...]) -> None:
        if len(finishes) < 2:
            return
        careers = [self.careers[each.member] for each in finishes]
        teams = [[_SKILL.rating(career.mu, career.sigma)] for career in careers]
        ranks = [float(sum(other.rank < each.rank for other in finishes)) for each in finishes]
        for career, (skill,) in zip(careers, _SKILL.rate(teams, ranks=ranks), strict=True):
            career.mu, career.sigma = skill.mu, skill.sigma
            career.best_rating = max(career.best_rating, career.rating)


def places(lines: Mapping[int, Line]) -> dict[int, int]:
    """Each member's place, best first. Members who are level on points share one."""
    order = sorted(lines, key=lambda member: (-lines[member].points, member))
    points = [lines[member].points for member in order]
    return {member: points.index(lines[member].points) + 1 for member in order}


def _points(finish: Finish, rivals: list[Finish]) -> int:
    """The share of the table that they beat, so that a table of three is worth one of six."""
    if finish.gave_up_seat or not rivals:
        return 0
    beaten = sum((finish.rank < each.rank) + (finish.rank == each.rank) / 2 for each in rivals)
    return round(FIRST_PLACE_POINTS * beaten / len(rivals))
