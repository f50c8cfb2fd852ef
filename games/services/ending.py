"""Voting to end a game early."""

from datetime import timedelta

from accounts.models import User
from games.models import Notice, Seat
from games.services import clocks, notices, seat_holders, votes
from games.services.errors import LimitError
from games.services.locking import locked_table
from games.services.table import Table
from games.voice.announcements import Announcement
from games.voice.refusals import AbsenceRefusal

PROPOSALS_AN_HOUR = 5


def agree_to_end(game_id: int, user: User, may_end: bool = True) -> None:
    """The game ends once everyone with a vote has agreed. The round in play is not scored.

    `may_end` is False if the player was told that others had yet to agree.
    """
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_under_way()
        if seat.kept_by_stand_in:
            seat_holders.welcome_back(table, seat)
            clocks.ask_again(table, seat)
        if seat.agrees_to_end:
            return
        if any(other.agrees_to_end for other in table.seats):
            table.report(user, Announcement.agreed_to_end())
        else:
            _propose(table, seat)
        seat.agrees_to_end = True
        if not may_end:
            votes.check_game_goes_on(table)


def decline_to_end(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        table.seat_of(user)
        table.require_under_way()
        votes.close(table, Announcement.declined_to_end(), by=user)


def _propose(table: Table, seat: Seat) -> None:
    earlier = table.game.chat.filter(
        author=seat.user,
        fact__code=Announcement.proposed_end.code,
        created_at__gt=table.now - timedelta(hours=1),
    )
    if earlier.count() >= PROPOSALS_AN_HOUR:
        raise LimitError(AbsenceRefusal.too_many_proposals(most=PROPOSALS_AN_HOUR))
    table.report(seat.user, Announcement.proposed_end())
    # One that quiet hours still hold would ask the same question a second time.
    held = Notice.objects.filter(
        game=table.game, kind=Notice.Kind.END_PROPOSED, status=Notice.Status.PENDING
    )
    held.update(status=Notice.Status.DROPPED, closed_at=table.now)
    for other in table.seats:
        if other is not seat:
            notices.tell(table, other, Notice.Kind.END_PROPOSED)
