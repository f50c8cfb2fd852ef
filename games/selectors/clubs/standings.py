"""A club's board, arranged for one member to read."""

from dataclasses import dataclass

from games.selectors.clubs.board import Line, places
from games.selectors.clubs.views import ClubView, MemberView

RECORDS = ("titles", "wins", "longest_run", "moons", "best_rating")


@dataclass(frozen=True)
class Row:
    """`place` is None for a member with no result in the season."""

    member: MemberView
    place: int | None
    line: Line
    rating: int


@dataclass(frozen=True)
class Record:
    """`kind` is one of `RECORDS`."""

    kind: str
    figure: int
    holders: tuple[MemberView, ...]


@dataclass(frozen=True)
class Rivalry:
    member: MemberView
    ahead: int
    behind: int
    level: int


def standings(club: ClubView) -> list[Row]:
    """Someone who has left stays in the season in which they played."""
    placed = _rows(club, club.board.lines)
    return placed + [
        Row(member, None, Line(), club.board.career(member.id).rating)
        for member in club.members
        if member.id not in club.board.lines
    ]


def last_standings(club: ClubView) -> list[Row]:
    return _rows(club, club.board.last_lines)


def champions(club: ClubView, season: int) -> list[MemberView]:
    """Empty while the season is open, and if none of its games counted."""
    closed = club.board.champions[season - 1 : season]
    return [club.everyone[member] for winners in closed for member in winners]


def past_champions(club: ClubView, most: int | None) -> list[tuple[int, list[MemberView]]]:
    """The latest first."""
    seasons = range(club.board.season - 1, 0, -1)[:most]
    return [(season, winners) for season in seasons if (winners := champions(club, season))]


def records(club: ClubView) -> list[Record]:
    found = []
    for kind in RECORDS:
        figures = {member: getattr(each, kind) for member, each in club.board.careers.items()}
        if best := max(figures.values(), default=0):
            holders = (club.everyone[pk] for pk in sorted(figures) if figures[pk] == best)
            found.append(Record(kind, best, tuple(holders)))
    return found


def rivalries(club: ClubView) -> list[Rivalry]:
    against = club.board.career(club.me.id).against
    return [
        Rivalry(each, *against[str(each.id)]) for each in club.members if str(each.id) in against
    ]


def _rows(club: ClubView, lines: dict[int, Line]) -> list[Row]:
    return [
        Row(club.everyone[member], place, lines[member], club.board.career(member).rating)
        for member, place in places(lines).items()
    ]
