"""What a worker thinks about next. The database decides, so both modes keep the same order."""

from django.utils import timezone

from games.selectors.thinking import seats_to_think_for
from games.services.computers import think


def think_next(quick_only: bool = False) -> bool:
    """Do the most urgent piece of thinking that no other worker has. False if there was none."""
    return any(map(think, seats_to_think_for(timezone.now(), quick_only)))
