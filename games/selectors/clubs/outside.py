"""The little that a club's link shows, and a member's own part for them to download."""

from dataclasses import asdict, dataclass
from typing import Any

from accounts.models import User
from accounts.text import keep_order
from games.models import Club, Member
from games.selectors.clubs.board import Board, Line
from games.selectors.clubs.views import ClubOptions, options_of


@dataclass(frozen=True)
class ClubOffer:
    club_id: int
    token: str
    name: str
    host: str
    member_count: int
    options: ClubOptions
    is_member: bool


def club_offer(token: str, user_id: int | None = None) -> ClubOffer | None:
    if not (club := Club.objects.filter(join_token=token).select_related("host").first()):
        return None
    users = list(club.members.exclude(status=Member.Status.LEFT).values_list("user", flat=True))
    return ClubOffer(
        club_id=club.pk,
        token=token,
        name=keep_order(club.name),
        host=keep_order(club.host.name) if club.host else "",
        member_count=len(users),
        options=options_of(club),
        is_member=user_id is not None and user_id in users,
    )


def personal_clubs(user: User) -> list[dict[str, Any]]:
    return [_membership(each) for each in user.memberships.select_related("club").order_by("pk")]


def _membership(member: Member) -> dict[str, Any]:
    club, board = member.club, Board.load(member.club.board)
    career = board.career(member.pk)
    entries = member.entries.order_by("club_game_id")
    return {
        "id": club.pk,
        "name": club.name,
        "status": member.status,
        "is_host": club.host_id == member.user_id,
        "joined_at": member.joined_at,
        "this_season": asdict(board.lines.get(member.pk, Line())),
        "champion_of": [n for n, each in enumerate(board.champions, 1) if member.pk in each],
        "rating": career.rating,
        "career": {name: each for name, each in asdict(career).items() if name != "against"},
        "games": [
            {"id": game_id, "season": season, "rested": seat is None, "gave_up_seat": gave_up}
            for game_id, season, seat, gave_up in entries.values_list(
                "club_game", "club_game__season", "seat", "gave_up_seat"
            )
        ],
    }
