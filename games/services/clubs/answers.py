"""The answer to a reply that came to a member's own address."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.models import Notice
from games.services.outbox import enqueue
from games.services.replies import ANSWERS_A_DAY
from games.voice.facts import Fact


def send_answer(user: User, club_id: int, news: Sequence[Fact], key: str, in_reply_to: str) -> None:
    """Where the member stands is added when it is sent."""
    kind, day_ago = Notice.Kind.CLUB_ANSWER, timezone.now() - timedelta(days=1)
    if Notice.objects.filter(user=user, kind=kind, created_at__gt=day_ago).count() < ANSWERS_A_DAY:
        stored = [fact.stored for fact in news]
        details = {"club": club_id, "news": stored, "in_reply_to": in_reply_to}
        enqueue([Notice(key=f"{kind}:{key}", kind=kind, user=user, details=details)])
