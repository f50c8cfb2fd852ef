"""A move that a reply probably meant. It is made an hour after the player has been told of it.

Nothing that others can see changes until the move is made, so nobody else can tell.
"""

from dataclasses import asdict
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.engine.dominoes import Dominoes, write_dominoes
from games.engine.rounds import Decision
from games.models import HeldMove, Notice, Seat, SeenSignature, Source
from games.selectors.held_moves import Held, held_move
from games.selectors.mail import can_be_mailed, move_made
from games.selectors.uptime import downtime_after, mailbox_failing_since, web_server_down_since
from games.services import chat, replies, turns
from games.services.errors import RefusedError
from games.services.locking import locked_table
from games.services.replies import Answer
from games.voice.answers import Heading, Told
from games.voice.facts import Fact
from games.voice.refusals import ReplyRefusal

HOLD = timedelta(hours=1)
RECHECK = timedelta(minutes=1)
# Time for a "stop" that was sent during an outage to get through.
AFTER_OUTAGE = timedelta(minutes=10)
LONGEST_WAIT_FOR_REPAIR = timedelta(days=3)
# For a closing paragraph with nothing to mark it as a signature.
SIGHTINGS_TO_TRUST = 3
SIGNATURES_KEPT = 20

_AS_PROMISED = (Told.you_played.code, Told.you_passed.code, Told.chat_posted.code)


def lock(game_id: int, seat_id: int) -> Held | None:
    """Lock the game until the caller's transaction ends, and return the seat's held move.

    One whose decision has closed is settled first, without waiting for its hour.
    """
    with locked_table(game_id):
        pass
    held = held_move(seat_id)
    if held and not held.is_open:
        _settle(HeldMove.objects.get(seat_id=seat_id), held)
        return None
    return held


def hold(
    user: User, seat_id: int, held: Held, signature: str = "", is_marked: bool = False
) -> None:
    """Call this with the game locked, for a legal move, and then send its answer."""
    now, deadline = timezone.now(), Seat.objects.get(pk=seat_id).deadline
    # Or one reply an hour would stall the table for good.
    if deadline and now > deadline + HOLD:
        raise RefusedError(ReplyRefusal.too_late_to_hold())
    HeldMove.objects.filter(seat_id=seat_id).delete()
    HeldMove.objects.create(
        seat_id=seat_id,
        user=user,
        link_key=user.link_key,
        round_number=held.decision.round,
        trick_number=held.decision.trick,
        dominoes=write_dominoes(held.dominoes),
        plan_change=held.plan and asdict(held.plan),
        say=held.say,
        signature=signature,
        signature_is_marked=is_marked,
        answer_key=held.answer_key,
        due_at=now + HOLD,
    )
    _refresh_own_pages(seat_id)


@transaction.atomic
def play_now(game_id: int, seat_id: int, answer_key: str) -> tuple[Fact, ...]:
    """Make the move that this answer announced, and return what happened."""
    held = _announced(game_id, seat_id, answer_key)
    return _play(HeldMove.objects.get(seat_id=seat_id), held)


@transaction.atomic
def stop(game_id: int, seat_id: int, answer_key: str) -> Fact:
    held = _announced(game_id, seat_id, answer_key)
    HeldMove.objects.filter(seat_id=seat_id).update(is_stopped=True, say="", plan_change=None)
    _refresh_own_pages(seat_id)
    return not_made(held)


def note_move(seat_id: int, held: Held, dominoes: Dominoes) -> None:
    """A later reply has made a move of its own, which may bear out the held one."""
    row = HeldMove.objects.get(seat_id=seat_id)
    if sorted(dominoes) == sorted(held.dominoes):
        _learn_signature(row)
    row.delete()


def not_made(held: Held) -> Fact:
    told = Told.will_not_pass if held.decision.is_pass else Told.will_not_play
    return told(dominoes=held.dominoes)


def made(decision: Decision, dominoes: Dominoes) -> Fact:
    return (Told.you_passed if decision.is_pass else Told.you_played)(dominoes=dominoes)


@transaction.atomic
def run(game_id: int, seat_id: int) -> None:
    """Deal with a held move that has fallen due."""
    held, now = lock(game_id, seat_id), timezone.now()
    if not (row := HeldMove.objects.filter(seat_id=seat_id, due_at__lte=now).first()):
        return
    due_at = _due_at(row, now) if held else None
    if not (held and due_at):
        row.delete()
    elif due_at > now:
        HeldMove.objects.filter(pk=row.pk).update(due_at=due_at)
    else:
        _settle(row, held)


def _refresh_own_pages(seat_id: int) -> None:
    Seat.objects.filter(pk=seat_id).update(private_version=F("private_version") + 1)


def _announced(game_id: int, seat_id: int, answer_key: str) -> Held:
    held = lock(game_id, seat_id)
    if not (held and held.answer_key == answer_key):
        raise RefusedError(ReplyRefusal.hold_gone())
    return held


def _due_at(row: HeldMove, now: datetime) -> datetime | None:
    """None if the player was never told: a guess that they couldn't stop is not played."""
    answer = Notice.objects.filter(key=row.answer_key).first()
    if (
        not answer
        or not can_be_mailed(row.user)
        or now > answer.created_at + LONGEST_WAIT_FOR_REPAIR
    ):
        return None
    if answer.status == Notice.Status.PENDING:
        return now + RECHECK
    if answer.status != Notice.Status.SENT or not answer.closed_at:
        return None
    if mailbox_failing_since() or web_server_down_since():
        return now + AFTER_OUTAGE
    repairs = (up + AFTER_OUTAGE for _, up in downtime_after(answer.closed_at))
    return max([answer.closed_at + HOLD, *repairs])


def _settle(row: HeldMove, held: Held) -> None:
    """Make the move, or say why not. One that the player has replaced needs no word."""
    move = None if held.decision.is_pass else move_made(row.seat_id, held.decision)
    if move and move.source in (Source.PAGE, Source.MAIL):
        note_move(row.seat_id, held, tuple(filter(None, [move.domino])))
        return
    try:
        facts = _play(row, held)
        has_news = row.user.move_receipts or facts[-1].code not in _AS_PROMISED
        answer = Answer(Heading.heading_moved(), facts) if has_news else None
    except RefusedError as error:
        row.delete()
        why = replies.reasons(error, row.seat_id, held.decision)
        answer = Answer(Heading.heading_stopped(), (not_made(held), *why)) if held.is_told else None
    if answer:
        replies.queue_answer(
            row.user, row.seat_id, held.decision, answer, f"after:{held.answer_key}"
        )


def _play(row: HeldMove, held: Held) -> tuple[Fact, ...]:
    game_id, decision = row.seat.game_id, held.decision
    change = partial(held.plan.revise, queued_trick=decision.trick + 1) if held.plan else None
    is_new = turns.make_move(game_id, row.user, decision, held.dominoes, Source.MAIL, then=change)
    note_move(row.seat_id, held, held.dominoes)
    facts = (made(decision, held.dominoes),) if is_new else replies.who_moved(row.seat_id, decision)
    if not held.say:
        return facts
    try:
        chat.say(game_id, row.user, held.say)
    except RefusedError as error:
        return (*facts, error.fact)
    return (*facts, Told.chat_posted())


def _learn_signature(row: HeldMove) -> None:
    """Only from a move that stood: words that took it back would have been followed by a stop."""
    if not row.signature:
        return
    seen, _ = SeenSignature.objects.get_or_create(user=row.user, digest=row.signature)
    seen.sightings += 1
    seen.is_trusted = row.signature_is_marked or seen.sightings >= SIGHTINGS_TO_TRUST
    seen.save()
    own = SeenSignature.objects.filter(user=row.user)
    spare = own.order_by("-is_trusted", "-pk").values_list("pk", flat=True)[SIGNATURES_KEPT:]
    own.filter(pk__in=list(spare)).delete()
