"""The count of a vote to end a game early, within a locked table."""

from accounts.models import User
from games.services import notices
from games.services.errors import RefusedError
from games.services.table import Table
from games.voice.facts import Fact
from games.voice.refusals import AbsenceRefusal


def is_carried(table: Table) -> bool:
    # Someone who has stopped answering can't be asked, so has no vote.
    voters = [seat for seat in table.seats if seat.user and not seat.kept_by_stand_in]
    return bool(voters) and all(seat.agrees_to_end for seat in voters)


def close(table: Table, why: Fact, by: User | None = None) -> None:
    """Drop an open vote. Those who were for it are waiting to hear."""
    if in_favour := [seat.user for seat in table.seats if seat.agrees_to_end]:
        table.report(by, why)
        notices.tell_news(table, in_favour, by, why)
    for seat in table.seats:
        seat.agrees_to_end = False


def check_game_goes_on(table: Table) -> None:
    """For a tap on a page that gave no warning, because the votes have changed since."""
    if is_carried(table):
        raise RefusedError(AbsenceRefusal.would_end_game())
