from typing import Any

from django.core.management.base import BaseCommand

from games.models import Club
from games.services.clubs.locking import rebuild


class Command(BaseCommand):
    help = "Works out every club's standings, ratings and records again, from its games."

    def handle(self, *args: Any, **options: Any) -> None:
        club_ids = list(Club.objects.order_by("pk").values_list("pk", flat=True))
        for club_id in club_ids:
            rebuild(club_id)
        self.stdout.write(f"Clubs rebuilt: {len(club_ids)}")
