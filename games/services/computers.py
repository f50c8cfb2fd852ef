"""Moves and hints from computer players, which think outside the game's lock."""

import logging
import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.bots import players
from games.bots.aside import aside
from games.bots.careful import careful_move
from games.bots.horizon import with_end_in_sight
from games.bots.levels import QUICK_LEVELS, Duty, Level
from games.bots.teaching.hints import hint
from games.bots.teaching.reasons import Point
from games.engine.dominoes import Dominoes, write_dominoes
from games.engine.views import SeatView, seat_view
from games.models import Game, Seat, Source
from games.selectors.hints import may_have_hint
from games.selectors.rounds import load_round
from games.services import clocks, replies
from games.services.errors import RefusedError
from games.services.locking import locked_table
from games.services.seat_holders import keep_seat as keep_seat
from games.services.table import Table
from games.voice.refusals import MoveRefusal, RuleRefusal

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)
MISSES_TO_LOSE_SEAT = 3
_NAMES = ("Pip", "Tally", "Ivory", "Bones", "Dots", "Spinner")


def computer_name(seats: Iterable[Seat]) -> str:
    taken = {seat.computer_name for seat in seats}
    return next(name for name in _NAMES if name not in taken)


def think(seat_id: int) -> bool:
    """Make the move, or give the hint, that a seat is owed. False if it wasn't there to lease."""
    now = timezone.now()
    if not Seat.objects.filter(pk=seat_id, think_at__lte=now).update(think_at=now + LEASE):
        return False
    seat = Seat.objects.select_related("game").get(pk=seat_id)
    state = load_round(seat.game_id, seat.game.round_number).state
    if seat.position not in state.awaited:
        return True
    totals = tuple(seat.game.seats.values_list("score", flat=True))
    view = seat_view(state, seat.position, totals, seat.game.ending)
    view = with_end_in_sight(view, now, seat.game.started_at)
    level = Level(seat.computer_level) if seat.computer_level else Duty.STAND_IN
    is_hint = _moves_for_themselves(seat)
    move, why = _advise(view) if is_hint else (_choose(view, level), None)
    with locked_table(seat.game_id) as table:
        seat = table.seat_by_id(seat_id)
        # Meanwhile the player may have moved, or come back, or the game may have stopped.
        is_wanted = seat.think_at and seat.decision == view.decision
        if not is_wanted or table.game.status != Game.Status.PLAYING:
            return True
        if not _moves_for_themselves(seat):
            _move_for(table, seat, move)
        elif is_hint:
            _give_hint(table, seat, move, why)
    return True


def ask_for_hint(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_status(Game.Status.PLAYING)
        if not may_have_hint(table.game, table.seats, seat):
            raise RefusedError(MoveRefusal.hints_are_off())
        if not seat.decision or not _moves_for_themselves(seat):
            raise RefusedError(RuleRefusal.not_your_turn())
        if not seat.hint and not seat.think_at:
            clocks.start_thinking(table, seat)


def choose_move(view: SeatView, level: Level | Duty, seed: int) -> Dominoes:
    if level in QUICK_LEVELS:
        return players.choose_move(view, level, seed)
    return aside(players.choose_move, view, level, seed)


def _choose(view: SeatView, level: Level | Duty) -> Dominoes:
    try:
        move = choose_move(view, level, seed=secrets.randbits(64))
        if view.allows(move):
            return move
        logger.error("The %s computer player chose an illegal move", level)
    except Exception:
        logger.exception("The %s computer player failed", level)
    return careful_move(view)


def _advise(view: SeatView) -> tuple[Dominoes, Point | None]:
    try:
        advice = aside(hint, view, secrets.randbits(64))
    except Exception:
        logger.exception("A hint failed")
        return careful_move(view), None
    return advice.move, advice.why


def _moves_for_themselves(seat: Seat) -> bool:
    return seat.is_played_by_person and not seat.out_of_time


def _give_hint(table: Table, seat: Seat, move: Dominoes, why: Point | None) -> None:
    seat.hint, seat.hint_reason = write_dominoes(move), vars(why) if why else {}
    seat.think_at = None
    table.touch_own(seat)
    replies.release_hint(seat.pk)


def _move_for(table: Table, seat: Seat, move: Dominoes) -> None:
    table.apply(seat, move, Source.STAND_IN if seat.user else Source.COMPUTER)
    if seat.out_of_time:
        seat.missed_turns += 1
        if seat.missed_turns >= MISSES_TO_LOSE_SEAT:
            keep_seat(table, seat)
