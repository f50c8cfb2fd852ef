"""The clubs that have a result to count or a deal to make."""

from datetime import datetime

from games.models import Club, ClubGame


def due_club_ids(now: datetime) -> list[int]:
    with_results = ClubGame.objects.filter(due_at__lte=now).values_list("club_id", flat=True)
    return list(with_results.union(Club.objects.filter(due_at__lte=now).values_list("pk")))
