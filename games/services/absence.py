"""Going away, pausing and calling the stand-in, so that nobody holds up the table."""

from datetime import datetime, timedelta

from accounts.models import User
from games.models import Game, Seat
from games.selectors.absences import MOST_WAITING, last_day_back, may_wait_until
from games.selectors.summaries import PATIENCE, summarize
from games.services import clocks, flow, notices, seat_holders, votes
from games.services.ending import agree_to_end as agree_to_end
from games.services.ending import decline_to_end as decline_to_end
from games.services.errors import RefusedError
from games.services.locking import locked_table
from games.services.succession import leave_seat as leave_seat
from games.services.table import Table
from games.voice.announcements import Announcement
from games.voice.refusals import AbsenceRefusal

LONGEST_AWAY = {Seat.Away.WAIT: MOST_WAITING, Seat.Away.PLAY: timedelta(days=365)}


def run_clocks(game_id: int) -> None:
    """Do whatever has fallen due in one game."""
    with locked_table(game_id) as table:
        for seat in table.seats if table.game.is_under_way else ():
            if seat.away_until and seat.away_until <= table.now:
                return_to(table, seat)
            clocks.run_clock(table, seat)


def go_away(game_id: int, user: User, choice: Seat.Away, until: datetime) -> None:
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_under_way()
        if (seat.away, seat.away_until) == (choice, until):
            return
        check_length(choice, table.now, until)
        if choice == Seat.Away.WAIT and not may_wait_until(seat.pk, table.now, until):
            if latest := last_day_back(seat.pk, table.now, user.zone):
                raise RefusedError(AbsenceRefusal.waited_enough(latest=latest))
            raise RefusedError(AbsenceRefusal.no_waiting_left())
        leave_until(table, seat, choice, until)


def come_back(game_id: int, user: User) -> None:
    """End an absence, or take the seat back from the stand-in."""
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_under_way()
        return_to(table, seat)


def call_stand_in(game_id: int, user: User, seat_id: int, may_end: bool = True) -> None:
    """In a game with no turn limit, the way past a player who has vanished.

    `may_end` is False unless the caller was told that only that player has yet to agree to end.
    """
    with locked_table(game_id) as table:
        table.seat_of(user)
        table.require_status(Game.Status.PLAYING)
        seat = table.seat_by_id(seat_id)
        if seat.kept_by_stand_in:
            return
        if seat.deadline:
            raise RefusedError(AbsenceRefusal.stand_in_comes_by_itself())
        if clocks.a_way_to_move_is_down(table.now):
            raise RefusedError(AbsenceRefusal.site_was_down())
        clocks.run_clock(table, seat)
        if not summarize(table.game, table.seats).players[seat.position].has_vanished(table.now):
            raise RefusedError(AbsenceRefusal.too_soon_for_stand_in(name=seat.name))
        seat_holders.keep_seat(table, seat)
        clocks.ask_again(table, seat)
        if not may_end:
            votes.check_game_goes_on(table)


def pause(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        own_seat = table.seat_of(user)
        table.require_host(user)
        table.require_status(Game.Status.PLAYING)
        resumptions = table.game.chat.filter(
            fact__code=Announcement.resumed.code, created_at__gt=table.now - PATIENCE
        )
        if resumptions.exclude(author=user).exists():
            raise RefusedError(AbsenceRefusal.too_soon_to_pause())
        for seat in table.seats:
            # Only the host chose this moment, so only their clock goes on from where it stopped.
            clocks.stop_clock(table, seat, keeps_time=seat is own_seat)
        flow.pause(table)
        table.report(user, Announcement.paused())
        asked = [
            each.user for each in table.seats if each.decision and not seat_holders.is_gone(each)
        ]
        news = Announcement.paused_on_your_move()
        notices.tell_news(table, asked, user, news, only_while=Game.Status.PAUSED)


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


def check_length(choice: Seat.Away, now: datetime, until: datetime) -> None:
    if until <= now:
        raise RefusedError(AbsenceRefusal.date_has_passed())
    if until > now + LONGEST_AWAY[choice]:
        is_wait = choice == Seat.Away.WAIT
        too_long = AbsenceRefusal.wait_too_long if is_wait else AbsenceRefusal.away_too_long
        raise RefusedError(too_long())


def leave_until(table: Table, seat: Seat, choice: Seat.Away, until: datetime) -> None:
    if (seat.away, seat.away_until) == (choice, until):
        return
    had_stand_in = seat.has_stand_in
    seat_holders.begin_absence(table, seat, choice, until)
    if seat.has_stand_in or had_stand_in:
        clocks.ask_again(table, seat)
    else:
        clocks.restart_clock(table, seat)


def return_to(table: Table, seat: Seat) -> None:
    if seat_holders.is_gone(seat):
        seat_holders.welcome_back(table, seat)
        clocks.ask_again(table, seat)
