"""Who plays a seat changes, within a locked table: its player, the stand-in or a successor."""

from datetime import datetime

from accounts.models import User
from games.models import Notice, Seat
from games.selectors.absences import may_wait_until
from games.services import clocks, notices
from games.services.table import Table
from games.voice.announcements import Announcement
from games.voice.facts import Fact


def keep_seat(table: Table, seat: Seat) -> None:
    """The stand-in plays on, without waiting, until the player takes the seat back."""
    seat.kept_by_stand_in, seat.kept_since = True, table.now
    table.report(seat.user, Announcement.lost_seat())
    notices.tell(table, seat, Notice.Kind.STAND_IN)


def is_gone(seat: Seat) -> bool:
    return bool(seat.away) or seat.kept_by_stand_in


def begin_absence(table: Table, seat: Seat, choice: Seat.Away, until: datetime) -> None:
    """The caller sees to the seat's clock."""
    end_absence(table, seat)
    seat.away, seat.away_until = choice, until
    if choice == Seat.Away.WAIT:
        seat.absences.create(started_at=table.now, ended_at=until)
        table.report(seat.user, Announcement.went_away_waiting())
    else:
        table.report(seat.user, Announcement.went_away_playing())


def arrive_absent(table: Table, seat: Seat) -> None:
    """Play begins for someone who may be away from all their games.

    Whoever starts a game against computers alone is evidently here for it.
    """
    user, has_company = seat.user, sum(bool(each.user_id) for each in table.seats) > 1
    if has_company and user and user.away_until and user.away_until > table.now:
        waits = user.away == Seat.Away.WAIT and may_wait_until(seat.pk, table.now, user.away_until)
        begin_absence(table, seat, Seat.Away.WAIT if waits else Seat.Away.PLAY, user.away_until)


def welcome_back(table: Table, seat: Seat) -> None:
    if is_gone(seat):
        table.report(seat.user, Announcement.came_back())
    end_absence(table, seat)


def end_absence(table: Table, seat: Seat) -> None:
    if seat.away == Seat.Away.WAIT:
        seat.absences.filter(ended_at__gt=table.now).update(ended_at=table.now)
    if seat.kept_by_stand_in:
        close_offer(table, seat, seat.user, Announcement.owner_came_back())
    seat.away, seat.away_until = "", None
    seat.kept_by_stand_in, seat.kept_since, seat.missed_turns = False, None, 0


def close_offer(table: Table, seat: Seat, subject: User | None, why: Fact) -> None:
    """`why` is for a successor, who was promised the seat."""
    if seat.successor_id:
        table.report(seat.successor, Announcement.will_not_take_over())
        notices.tell_news(table, [seat.successor], subject, why)
    _end_offer(table, seat)


def vacate(table: Table, seat: Seat, user: User) -> None:
    """Leaves nothing of `user` on the seat. The caller says who has it next."""
    end_absence(table, seat)
    seat.former_players.add(user)
    seat.user = None
    seat.forget_player()
    seat.watching_at, seat.nudged_at, seat.agrees_to_end = None, None, False
    seat.joined_round, seat.joined_plays = table.game.round_number, table.state.play_count
    if table.game.host_id == user.pk:
        table.game.host = None


def hand_over(table: Table, seat: Seat, user: User) -> None:
    _end_offer(table, seat)
    if owner := seat.user:
        news = Announcement.took_over_kept_seat()
        vacate(table, seat, owner)
        notices.tell_news(table, [owner], user, Announcement.took_your_seat())
    else:
        news = Announcement.took_over(computer=seat.computer_name)
    seat.user, seat.computer_name, seat.computer_level = user, "", ""
    seat.joined_round, seat.joined_plays = table.game.round_number, table.state.play_count
    seat.catch_up(table.game.round_number, 0)
    tell_everyone(table, user, news)
    arrive_absent(table, seat)
    seat.chat_read = seat.chat_mailed = table.game.chat_count
    if seat.decision == table.state.decision:
        is_returning = seat.former_players.filter(pk=user.pk).exists()
        clocks.stop_clock(table, seat, keeps_time=is_returning)
        clocks.ask_again(table, seat)


def seat_successors(table: Table) -> None:
    """At a deal, before anyone has seen its hands."""
    for seat in table.seats:
        if seat.successor_id and seat.successor:
            hand_over(table, seat, seat.successor)


def tell_everyone(table: Table, subject: User, news: Fact) -> None:
    table.report(subject, news)
    notices.tell_news(table, [seat.user for seat in table.seats], subject, news)


def _end_offer(table: Table, seat: Seat) -> None:
    if seat.offer_token:
        table.game.invitations.filter(seat=seat).update(is_open=False)
    seat.offer_token = seat.successor = None
