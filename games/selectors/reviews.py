"""A player's own review of a round, and the choices that it judges."""

from dataclasses import dataclass
from datetime import datetime

from games.bots.teaching.review import Choice, Mistake, choices
from games.engine.scoring import Ending
from games.engine.views import SeatView
from games.models import Review, Source
from games.selectors.rounds import load_round
from games.selectors.summaries import GameSummary, Player, score_sheet

_MOST = 10


@dataclass(frozen=True)
class MyReview:
    """`mistakes` is empty until it is finished, and then has the costliest first."""

    judged: int
    choices: int
    is_running: bool
    mistakes: tuple[Mistake, ...]

    @property
    def is_finished(self) -> bool:
        return self.judged == self.choices


def my_review(me: Player, user_id: int, number: int) -> MyReview | None:
    row = Review.objects.filter(user=user_id, seat=me.seat_id, round_number=number).first()
    if row is None:
        return None
    mistakes = tuple(map(Mistake.load, row.mistakes)) if row.is_finished else ()
    return MyReview(row.judged, len(row.plays), row.due_at is not None, mistakes)


def was_seated_for(me: Player, number: int) -> bool:
    """Whether they had the seat before that round was over."""
    return me.joined[0] <= number


def choices_of(game_id: int, ending: Ending, number: int, position: int) -> dict[int, Choice]:
    """By play, for a finished round. What a stand-in played is left out."""
    stored, before = load_round(game_id, number), score_sheet(game_id)[: number - 1]
    totals = before[-1].totals if before else (0,) * len(stored.state.deal)
    return {
        choice.play: choice
        for choice in choices(stored.state, position, totals, ending)
        if stored.play_sources[choice.play - 1] != Source.STAND_IN
    }


def as_they_stood(
    game: GameSummary, me: Player, number: int, review: MyReview
) -> list[tuple[Mistake, SeatView]]:
    """Each mistake, with what the player could see when they made it."""
    every = choices_of(game.id, game.ending, number, me.position) if review.mistakes else {}
    return [(mistake, every[mistake.play].view) for mistake in review.mistakes]


def reviews_due(now: datetime) -> list[int]:
    """Longest waiting first. Each step sends a review to the back, so they take turns."""
    due = Review.objects.filter(due_at__lte=now).order_by("due_at")
    return list(due.values_list("pk", flat=True)[:_MOST])
