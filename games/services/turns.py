"""A person's pass or play."""

from collections.abc import Sequence
from datetime import timedelta

from accounts.models import User
from games.engine.dominoes import Domino, Dominoes
from games.engine.rounds import Decision
from games.models import Game, HeldMove, Notice, Seat, Source
from games.selectors.reach import Reach, reach_of
from games.selectors.rounds import load_round
from games.services import notices, replies, seat_holders
from games.services.errors import LateMoveError, RefusedError
from games.services.locking import locked_table
from games.services.plans import PlanChange, revise_plan
from games.services.table import Table
from games.voice.facts import Fact
from games.voice.refusals import AbsenceRefusal, MoveRefusal

NUDGE_GAP = timedelta(days=1)


def make_move(
    game_id: int,
    user: User,
    decision: Decision,
    dominoes: Sequence[Domino],
    source: Source = Source.PAGE,
    then: PlanChange | None = None,
) -> bool:
    """Answer `decision`, and change the player's plan with it if `then` is given.

    Returns False if this very answer had been given already, which is harmless.
    """
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        answer = _answer_given(table, seat, decision)
        is_repeat = bool(answer) and sorted(answer) == sorted(dominoes)
        is_open = table.game.is_under_way and decision == table.state.decision
        if not is_repeat:
            if answer and not (is_open and decision.is_pass):
                raise LateMoveError(_too_late(decision, answer))
            table.require_status(Game.Status.PLAYING)
            if not is_open:
                raise RefusedError(MoveRefusal.wrong_decision())
            table.apply(seat, dominoes, source)
            _note_presence(table, seat)
        if is_open and decision.is_pass:
            # A play closes its decision, and so ends a held move, but a pass can be changed.
            HeldMove.objects.filter(seat=seat).update(is_stopped=True)
            replies.note_choice(seat.pk, decision, table.now)
        if then:
            revise_plan(table, seat, decision.round, then)
        return not is_repeat


def nudge(game_id: int, user: User, seat_id: int) -> Reach:
    with locked_table(game_id) as table:
        own_seat, seat = table.seat_of(user), table.seat_by_id(seat_id)
        table.require_status(Game.Status.PLAYING)
        if seat is own_seat:
            raise RefusedError(AbsenceRefusal.nudging_yourself())
        if not (seat.decision and seat.user and seat.is_played_by_person):
            raise RefusedError(AbsenceRefusal.not_awaited(name=seat.name))
        if seat.away:
            raise RefusedError(AbsenceRefusal.player_is_away(name=seat.name))
        if seat.nudged_at and table.now < seat.nudged_at + NUDGE_GAP:
            raise RefusedError(AbsenceRefusal.already_nudged(name=seat.name))
        if (reach := reach_of(seat.user, table.now)) is not Reach.NEVER:
            seat.nudged_at = table.now
            table.touch()
            notices.tell(table, seat, Notice.Kind.NUDGE)
        return reach


def _answer_given(table: Table, seat: Seat, decision: Decision) -> Dominoes:
    if not 1 <= decision.round <= table.game.round_number:
        return ()
    is_current = decision.round == table.game.round_number
    state = table.state if is_current else load_round(table.game.pk, decision.round).state
    if decision.is_pass:
        return state.passes[seat.position]
    tricks = [trick for trick in (*state.tricks, state.trick) if trick.number == decision.trick]
    return tuple(
        play.domino for trick in tricks for play in trick.plays if play.seat == seat.position
    )


def _too_late(decision: Decision, answer: Dominoes) -> Fact:
    if decision.is_pass:
        return MoveRefusal.late_pass(dominoes=answer)
    return MoveRefusal.late_play(domino=answer[0])


def _note_presence(table: Table, seat: Seat) -> None:
    seat_holders.welcome_back(table, seat)
    seat.catch_up(table.state.number, table.state.play_count)
