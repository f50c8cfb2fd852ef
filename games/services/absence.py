"""Going away, pausing, leaving and ending early, so that nobody holds up the table."""

from datetime import datetime, timedelta

from accounts.models import User
from games.bots.levels import STRONGEST
from games.engine.plans import Plan
from games.models import Game, Notice, Seat, new_token
from games.selectors.summaries import summarize
from games.services import clocks, computers, flow, invitations, notices
from games.services.errors import RefusedError
from games.services.locking import locked_table
from games.services.table import Table
from games.voice.announcements import Announcement
from games.voice.refusals import AbsenceRefusal

LONGEST_AWAY = {Seat.Away.WAIT: timedelta(weeks=3), Seat.Away.PLAY: timedelta(days=365)}


def run_clocks(game_id: int) -> None:
    """Do whatever has fallen due in one game."""
    with locked_table(game_id) as table:
        for seat in table.seats if table.game.is_under_way else ():
            if seat.away_until and seat.away_until <= table.now:
                _return(table, seat)
            clocks.run_clock(table, seat)


def go_away(game_id: int, user: User, choice: Seat.Away, until: datetime) -> None:
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_under_way()
        if until <= table.now:
            raise RefusedError(AbsenceRefusal.date_has_passed())
        if until > table.now + LONGEST_AWAY[choice]:
            raise RefusedError(
                AbsenceRefusal.wait_too_long()
                if choice == Seat.Away.WAIT
                else AbsenceRefusal.away_too_long()
            )
        seat.away, seat.away_until = choice, until
        seat.kept_by_stand_in, seat.missed_turns = False, 0
        if choice == Seat.Away.WAIT:
            table.report(user, Announcement.went_away_waiting())
            clocks.restart_clock(table, seat)
        else:
            table.report(user, Announcement.went_away_playing())
            clocks.ask_again(table, seat)


def come_back(game_id: int, user: User) -> None:
    """End an absence, or take the seat back from the stand-in."""
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_under_way()
        if seat.away or seat.kept_by_stand_in:
            _return(table, seat)


def call_stand_in(game_id: int, user: User, seat_id: int) -> None:
    """In a game with no turn limit, the way past a player who has vanished."""
    with locked_table(game_id) as table:
        table.seat_of(user)
        table.require_status(Game.Status.PLAYING)
        seat = table.seat_by_id(seat_id)
        if seat.deadline:
            raise RefusedError(AbsenceRefusal.stand_in_comes_by_itself())
        if not summarize(table.game, table.seats).players[seat.position].has_vanished(table.now):
            raise RefusedError(AbsenceRefusal.too_soon_for_stand_in(name=seat.name))
        computers.keep_seat(table, seat)
        clocks.ask_again(table, seat)


def pause(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        table.require_host(user)
        table.require_status(Game.Status.PLAYING)
        flow.pause(table)
        table.report(user, Announcement.paused())


def resume(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        seat, game = table.seat_of(user), summarize(table.game, table.seats)
        table.require_status(Game.Status.PAUSED)
        if game.paused_for_absence:
            raise RefusedError(AbsenceRefusal.nobody_is_playing())
        if not game.can_resume(game.players[seat.position], table.now):
            raise RefusedError(AbsenceRefusal.too_soon_to_resume())
        table.report(user, Announcement.resumed())
        flow.resume(table)


def leave_seat(game_id: int, user: User, friend_email: str = "") -> None:
    """A computer plays on, until an invited friend takes the seat."""
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_under_way()
        seat.computer_name, seat.computer_level = computers.computer_name(table.seats), STRONGEST
        seat.user, seat.offer_token = None, new_token()
        seat.former_players.add(user)
        seat.plan, seat.notes, seat.watching_at = Plan(), "", None
        seat.away, seat.away_until, seat.nudged_at = "", None, None
        seat.kept_by_stand_in, seat.missed_turns, seat.agrees_to_end = False, 0, False
        if table.game.host_id == user.pk:
            table.game.host = None
        table.report(user, Announcement.left(computer=seat.computer_name))
        clocks.ask_again(table, seat)
        if friend_email:
            # Or those who remain would end the game before the friend had a say.
            _clear_votes(table)
            invitations.add_invitation(table, user, friend_email, seat)


def agree_to_end(game_id: int, user: User) -> None:
    """The game ends once everyone has agreed. The round in play is not scored."""
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_under_way()
        if seat.kept_by_stand_in:
            _return(table, seat)
        if seat.agrees_to_end:
            return
        if any(other.agrees_to_end for other in table.seats):
            table.report(user, Announcement.agreed_to_end())
        else:
            table.report(user, Announcement.proposed_end())
            for other in table.seats:
                if other is not seat:
                    notices.tell(table, other, Notice.Kind.END_PROPOSED, f"{table.now:%F-%H}")
        seat.agrees_to_end = True


def decline_to_end(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        table.seat_of(user)
        table.require_under_way()
        if any(seat.agrees_to_end for seat in table.seats):
            table.report(user, Announcement.declined_to_end())
        _clear_votes(table)


def _clear_votes(table: Table) -> None:
    for seat in table.seats:
        seat.agrees_to_end = False


def _return(table: Table, seat: Seat) -> None:
    seat.away, seat.away_until = "", None
    seat.kept_by_stand_in, seat.missed_turns = False, 0
    table.report(seat.user, Announcement.came_back())
    clocks.ask_again(table, seat)
