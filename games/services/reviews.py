"""Reviews of finished rounds. Those never change, so nothing here takes a game's lock."""

import logging
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.bots.aside import aside
from games.bots.teaching.review import Mistake, costliest, judge
from games.models import Review
from games.selectors.home import my_game
from games.selectors.reviews import choices_of, was_seated_for
from games.selectors.summaries import score_sheet
from games.services.errors import RefusedError
from games.services.wake import Task, wake
from games.voice.refusals import ReviewRefusal

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)


@transaction.atomic
def ask_for_review(game_id: int, user: User, number: int) -> None:
    """Asking again changes nothing, but takes up a review that failed."""
    mine = my_game(game_id, user.pk)
    if not 1 <= number <= len(score_sheet(game_id)):
        raise RefusedError(ReviewRefusal.round_not_finished())
    if not was_seated_for(mine.me, number):
        raise RefusedError(ReviewRefusal.round_not_yours())
    every = choices_of(game_id, mine.game.ending, number, mine.me.position)
    plays = [play for play in every if (number, play) > mine.me.joined]
    review, _ = Review.objects.get_or_create(
        user=user, seat_id=mine.me.seat_id, round_number=number, defaults={"plays": plays}
    )
    if not review.is_finished:
        Review.objects.filter(pk=review.pk, judged=review.judged, due_at=None).update(
            due_at=timezone.now()
        )
        wake(Task.THINK, review.seat_id)


def judge_next_choice(review_id: int) -> bool:
    """False if the review wasn't there to lease."""
    now, row = timezone.now(), Review.objects.filter(pk=review_id)
    if not row.filter(due_at__lte=now).update(due_at=now + LEASE):
        return False
    # Meanwhile its player may have deleted their account, or a worker outlived its lease.
    if not (review := row.exclude(due_at=None).select_related("seat__game").first()):
        return True
    still_ours = row.filter(judged=review.judged)
    try:
        mistakes = costliest([*map(Mistake.load, review.mistakes), _verdict(review)])
    except Exception:
        logger.exception("A review failed")
        still_ours.update(due_at=None)
        return True
    review.judged += 1
    due_at = None if review.is_finished else timezone.now()
    stored = [mistake.stored for mistake in mistakes]
    if still_ours.update(judged=review.judged, mistakes=stored, due_at=due_at) and due_at:
        wake(Task.THINK, review.seat_id)
    return True


def _verdict(review: Review) -> Mistake | None:
    game = review.seat.game
    every = choices_of(game.pk, game.ending, review.round_number, review.seat.position)
    return aside(judge, every[review.plays[review.judged]])
