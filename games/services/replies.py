"""What is written down about a player's reply: that it came, and what to answer."""

from dataclasses import asdict, dataclass, replace
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.engine.rounds import Decision
from games.models import Notice, ReceivedMail, Seat
from games.services.outbox import enqueue

# For one reply address. Ends a loop with an auto-responder that passes for a person.
ANSWERS_A_DAY = 10


@dataclass(frozen=True)
class Answer:
    """The position is added when it is sent: all of it if `is_full`, else the choices."""

    heading: str
    sentences: tuple[str, ...] = ()
    is_full: bool = False
    wants_help: bool = False
    reads_plan_back: bool = False
    to_confirm: str = ""
    in_reply_to: str = ""


def is_first_delivery(fingerprint: str) -> bool:
    """Call this in the transaction that acts on the message."""
    return ReceivedMail.objects.get_or_create(fingerprint=fingerprint)[1]


def send_answer(user: User, seat_id: int, decision: Decision, answer: Answer, key: str) -> None:
    answered = Notice.objects.filter(
        kind=Notice.Kind.ANSWER,
        seat_id=seat_id,
        user=user,
        round_number=decision.round,
        trick_number=decision.trick,
        created_at__gt=timezone.now() - timedelta(days=1),
    ).count()
    if answered >= ANSWERS_A_DAY:
        return
    if answered == ANSWERS_A_DAY - 1:
        last_word = "This is the last answer about this move today, but a good reply still counts."
        answer = replace(answer, sentences=(*answer.sentences, last_word))
    notice = Notice(
        key=f"answer:{key}",
        kind=Notice.Kind.ANSWER,
        user=user,
        game_id=Seat.objects.get(pk=seat_id).game_id,
        seat_id=seat_id,
        round_number=decision.round,
        trick_number=decision.trick,
        details=asdict(answer),
    )
    enqueue([notice])
