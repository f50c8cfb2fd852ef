"""The seats that a computer owes a move or a hint, most urgent first."""

from datetime import datetime, timedelta

from django.db.models import Case, Exists, OuterRef, Q, When

from games.bots.levels import QUICK_LEVELS
from games.models import Seat

AT_THE_TABLE_FOR = timedelta(minutes=1)
# After this long a seat ranks with those at the table, so that a busy site can't starve it.
PATIENCE = timedelta(minutes=2)
_MOST = 10


def seats_to_think_for(now: datetime, quick_only: bool = False) -> list[int]:
    """Levels that don't search, then games that someone is looking at, then the rest."""
    is_quick = Q(computer_level__in=QUICK_LEVELS)
    lookers = Seat.objects.filter(game=OuterRef("game"), watching_at__gte=now - AT_THE_TABLE_FOR)
    is_pressing = Q(Exists(lookers)) | Q(think_at__lte=now - PATIENCE)
    rank = Case(When(is_quick, then=0), When(is_pressing, then=1), default=2)
    due = Seat.objects.filter(is_quick if quick_only else Q(), think_at__lte=now)
    return list(due.order_by(rank, "think_at").values_list("pk", flat=True)[:_MOST])
