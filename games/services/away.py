"""Going away from all of a player's games at once, and coming back to them."""

from collections.abc import Iterator
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.quiet import start_of_day
from accounts.text import keep_order
from games.models import Game, Seat
from games.selectors.absences import MOST_WAITING, may_wait_until
from games.services import absence
from games.services.errors import RefusedError
from games.services.locking import locked_table
from games.services.preferences import save_preferences
from games.services.table import Table
from games.voice.away import AwayNews, still_away
from games.voice.facts import Fact
from games.voice.refusals import AbsenceRefusal

# A lobby is locked too, so that its start comes wholly before the change or after it.


@transaction.atomic
def go_away(user: User, back_on: date, choice: Seat.Away | None = None) -> list[Fact]:
    """Returns what happens in each game. With no `choice`, tables wait if they can wait so long.

    A table that has used up its waiting gets a stand-in, whatever the choice.
    """
    now = timezone.now()
    # Far-off years would overflow.
    if back_on.year < now.year - 1:
        raise RefusedError(AbsenceRefusal.date_has_passed())
    if back_on.year > now.year + 2:
        raise RefusedError(AbsenceRefusal.away_too_long())
    until = start_of_day(back_on, user.zone)
    why = [AwayNews.away_too_long_to_wait()] if not choice and until > now + MOST_WAITING else []
    choice = choice or (Seat.Away.PLAY if why else Seat.Away.WAIT)
    absence.check_length(choice, now, until)
    in_games = [fact for each in _game_ids(user) for fact in _leave(each, user, choice, until)]
    save_preferences(user, away=choice.value, away_until=until)
    headline, new_tables = still_away(user)
    return [headline, *why, *in_games, new_tables]


@transaction.atomic
def come_back(user: User, kept_game_id: int | None = None) -> list[Fact]:
    """Returns where each game stands.

    A seat that the stand-in kept for missed turns is taken back only in `kept_game_id`, since
    the player may have given the others up.
    """
    in_games = [fact for each in _game_ids(user) for fact in _return(each, user, kept_game_id)]
    was_away = user.back_on or any(
        fact.code != AwayNews.away_seat_is_kept.code for fact in in_games
    )
    save_preferences(user, away="", away_until=None)
    return [AwayNews.back_everywhere() if was_away else AwayNews.back_already(), *in_games]


def _game_ids(user: User) -> list[int]:
    seats = user.seats.filter(game__status__in=Game.OPEN_STATUSES).order_by("game_id")
    return list(seats.values_list("game_id", flat=True))


def _leave(game_id: int, user: User, choice: Seat.Away, until: datetime) -> Iterator[Fact]:
    with locked_table(game_id) as table:
        if not (seat := _seat_in_play(table, user)):
            return
        if seat.kept_by_stand_in:
            outcome = AwayNews.away_seat_is_kept
        elif choice == Seat.Away.WAIT and may_wait_until(seat.pk, table.now, until):
            outcome = AwayNews.away_table_waits
            absence.leave_until(table, seat, choice, until)
        else:
            is_chosen = choice == Seat.Away.PLAY
            outcome = AwayNews.away_stand_in_plays if is_chosen else AwayNews.away_waited_enough
            absence.leave_until(table, seat, Seat.Away.PLAY, until)
    game, name = table.game, keep_order(table.game.name)
    if game.paused_for_absence and not seat.kept_by_stand_in:
        outcome = AwayNews.away_nobody_plays
    yield outcome(game=name)
    if game.end_time and table.now < game.end_time < until:
        yield AwayNews.away_time_runs_out(game=name)


def _return(game_id: int, user: User, kept_game_id: int | None) -> Iterator[Fact]:
    with locked_table(game_id) as table:
        if not (seat := _seat_in_play(table, user)) or not (seat.away or seat.kept_by_stand_in):
            return
        if seat.away or game_id == kept_game_id:
            absence.return_to(table, seat)
    if seat.kept_by_stand_in:
        outcome = AwayNews.away_seat_is_kept
    elif table.game.status == Game.Status.PAUSED:
        outcome = AwayNews.back_in_pause
    else:
        outcome = AwayNews.back_to_move if seat.decision else AwayNews.back_in_seat
    yield outcome(game=keep_order(table.game.name))


def _seat_in_play(table: Table, user: User) -> Seat | None:
    return table.seat_of(user) if table.game.is_under_way and table.has_player(user) else None
