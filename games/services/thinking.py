"""What a worker thinks about next. The database decides, so both modes keep the same order."""

from django.utils import timezone

from games.selectors.reviews import reviews_due
from games.selectors.thinking import seats_to_think_for
from games.services.computers import think
from games.services.reviews import judge_next_choice


def think_next(quick_only: bool = False) -> bool:
    """Do the most urgent piece of thinking that no other worker has. False if there was none."""
    if any(map(think, seats_to_think_for(timezone.now(), quick_only))):
        return True
    return not quick_only and any(map(judge_next_choice, reviews_due(timezone.now())))
