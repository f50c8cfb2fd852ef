"""A seat's held move, for its own player and for the turn clock."""

from dataclasses import dataclass

from django.db.models import F, QuerySet

from games.engine.dominoes import Domino, Dominoes, read_dominoes
from games.engine.plan_changes import PlanChange
from games.engine.rounds import Decision
from games.models import HeldMove, Notice, Seat, SeenSignature


@dataclass(frozen=True)
class Held:
    """`plan` and `say` go with the move. `is_told` once the answer that announces it is sent.

    `is_open` until its decision has closed, even while the game is paused.
    """

    decision: Decision
    dominoes: Dominoes
    plan: PlanChange | None
    say: str
    answer_key: str
    is_told: bool = False
    is_open: bool = True


def held_move(seat_id: int) -> Held | None:
    if not (row := _own(seat_id).filter(is_stopped=False).first()):
        return None
    # A pass can be changed for as long as anyone's is awaited.
    seats = (
        Seat.objects.filter(game__seats=seat_id)
        if row.decision.is_pass
        else Seat.objects.filter(pk=seat_id)
    )
    return Held(
        decision=row.decision,
        dominoes=read_dominoes(row.dominoes),
        plan=_plan_change(row),
        say=row.say,
        answer_key=row.answer_key,
        is_told=Notice.objects.filter(key=row.answer_key, status=Notice.Status.SENT).exists(),
        is_open=seats.filter(
            awaited_round=row.round_number, awaited_trick=row.trick_number
        ).exists(),
    )


def keeps_turn_open(seat: Seat) -> bool:
    decision = {"round_number": seat.awaited_round, "trick_number": seat.awaited_trick}
    return _own(seat.pk).filter(**decision).exists()


def trusted_signatures(user_id: int) -> frozenset[str]:
    trusted = SeenSignature.objects.filter(user_id=user_id, is_trusted=True)
    return frozenset(trusted.values_list("digest", flat=True))


def _own(seat_id: int) -> QuerySet[HeldMove]:
    """Leaving the seat and revoking links both disown what a reply has asked for."""
    return HeldMove.objects.filter(
        seat_id=seat_id, user=F("seat__user"), link_key=F("user__link_key"), user__is_active=True
    )


def _plan_change(row: HeldMove) -> PlanChange | None:
    if not (stored := row.plan_change):
        return None
    return PlanChange(
        clear=stored["clear"],
        queued=stored["queued"] and Domino(*stored["queued"]),
        lead=stored["lead"] and Domino(*stored["lead"]),
        follows=tuple(Domino(*ends) for ends in stored["follows"]),
        sloughs=tuple(Domino(*ends) for ends in stored["sloughs"]),
        duck=stored["duck"],
    )
