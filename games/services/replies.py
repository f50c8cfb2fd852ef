"""What is written down about a player's reply: that it came, and what to answer."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine.rounds import Decision
from games.models import Notice, ReceivedMail, Seat, Source
from games.selectors.mail import can_be_mailed, move_made
from games.services import chat
from games.services.errors import LateMoveError, RefusedError
from games.services.outbox import enqueue
from games.services.wake import Task, wake
from games.voice.answers import Told
from games.voice.facts import Fact
from games.voice.refusals import ReplyRefusal

# For one reply address. Ends a loop with an auto-responder that passes for a person.
ANSWERS_A_DAY = 10

_MOVERS = {
    Source.STAND_IN.value: Told.moved_by_stand_in,
    Source.PLAN.value: Told.moved_by_plan,
    Source.HABIT.value: Told.moved_by_habit,
    Source.AUTOMATIC.value: Told.moved_by_table,
}


@dataclass(frozen=True)
class Answer:
    """The position is added when it is sent: all of it if `is_full`, else the choices.

    `to_post` is the player's own words, which a button offers for the chat.
    """

    heading: Fact | str
    sentences: tuple[Fact | str, ...] = ()
    is_full: bool = False
    wants_help: bool = False
    reads_plan_back: bool = False
    to_confirm: str = ""
    in_reply_to: str = ""
    announces_hold: bool = False
    asks_for_vote: bool = False
    to_post: str = ""
    wants_rules: bool = False
    # It waits to be sent until the hint is ready.
    gives_hint: bool = False
    # About all the player's games, so it shows the position of none.
    is_for_account: bool = False
    # `cover` is what they had asked of their tables, kept for when they give the day.
    asks_for_day: bool = False
    cover: str = ""

    @property
    def stored(self) -> dict[str, Any]:
        heading, *sentences = (
            each.stored if isinstance(each, Fact) else each
            for each in (self.heading, *self.sentences)
        )
        return vars(self) | {"heading": heading, "sentences": sentences}


def is_first_delivery(fingerprint: str) -> bool:
    """Call this in the transaction that acts on the message."""
    return ReceivedMail.objects.get_or_create(fingerprint=fingerprint)[1]


def note_choice(seat_id: int, decision: Decision, sent_at: datetime) -> None:
    """A move was chosen or stopped then, so a reply that was sent before must not undo that."""
    # A clock that is far ahead would outrank every later reply.
    if sent_at < timezone.now() + timedelta(days=1):
        about = _about(seat_id, decision)
        ReceivedMail.objects.update_or_create(
            fingerprint=f"choice:{about}", defaults={"about": about, "sent_at": sent_at}
        )


def is_overtaken(seat_id: int, decision: Decision, sent_at: datetime) -> bool:
    return ReceivedMail.objects.filter(
        about=_about(seat_id, decision), sent_at__gt=sent_at
    ).exists()


def who_moved(seat_id: int, decision: Decision) -> tuple[Fact, ...]:
    made = move_made(seat_id, decision)
    return (_MOVERS.get(made.source, Told.moved_by_you)(),) if made else ()


def reasons(error: RefusedError, seat_id: int, decision: Decision) -> tuple[Fact, ...]:
    is_late = isinstance(error, LateMoveError)
    return (error.fact, *(who_moved(seat_id, decision) if is_late else ()))


def can_answer(user: User, seat_id: int, decision: Decision) -> bool:
    return can_be_mailed(user) and _answered_today(user, seat_id, decision) < ANSWERS_A_DAY


def answer_key(key: str) -> str:
    return f"answer:{key}"


def send_answer(user: User, seat_id: int, decision: Decision, answer: Answer, key: str) -> None:
    answered = _answered_today(user, seat_id, decision)
    if answered >= ANSWERS_A_DAY:
        return
    if answered == ANSWERS_A_DAY - 1:
        answer = replace(answer, sentences=(*answer.sentences, Told.last_answer()))
    queue_answer(user, seat_id, decision, answer, key)


def queue_answer(user: User, seat_id: int, decision: Decision, answer: Answer, key: str) -> None:
    """Past the day's limit too, which is for taking back what an earlier answer promised."""
    notice = Notice(
        key=answer_key(key),
        kind=Notice.Kind.ANSWER,
        user=user,
        game_id=Seat.objects.get(pk=seat_id).game_id,
        seat_id=seat_id,
        round_number=decision.round,
        trick_number=decision.trick,
        details=answer.stored,
    )
    enqueue([notice])


def last_answer(user: User, seat_id: int) -> dict[str, Any]:
    """As it was stored. Empty if there was none."""
    answers = Notice.objects.filter(kind=Notice.Kind.ANSWER, seat_id=seat_id, user=user)
    return answers.order_by("pk").values_list("details", flat=True).last() or {}


def release_hint(seat_id: int) -> None:
    """Send the answers that were waiting for it."""
    waiting = Notice.objects.filter(
        seat_id=seat_id, status=Notice.Status.PENDING, is_leased=False, details__gives_hint=True
    )
    for key in waiting.values_list("key", flat=True):
        wake(Task.DELIVER, key)
    waiting.update(due_at=timezone.now())


@transaction.atomic
def post_offered(game_id: int, user: User, answer_id: int, words: str) -> None:
    """Post the words that an answer offered, as the player has edited them. It works once."""
    notice = Notice.objects.select_for_update().get(pk=answer_id, user=user)
    if not notice.details.get("to_post"):
        raise RefusedError(ReplyRefusal.already_posted())
    chat.say(game_id, user, words)
    notice.details |= {"to_post": "", "is_posted": True}
    notice.save(update_fields=["details"])


def _about(seat_id: int, decision: Decision) -> str:
    return f"{seat_id}:{decision.round}:{decision.trick}"


def _answered_today(user: User, seat_id: int, decision: Decision) -> int:
    return Notice.objects.filter(
        kind=Notice.Kind.ANSWER,
        seat_id=seat_id,
        user=user,
        round_number=decision.round,
        trick_number=decision.trick,
        created_at__gt=timezone.now() - timedelta(days=1),
    ).count()
