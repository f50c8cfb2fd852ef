"""The one write path for a club."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import Club
from games.services.clubs import counting, dealing
from games.services.clubs.circle import Circle


@contextmanager
def locked_club(club_id: int) -> Iterator[Circle]:
    """Lock a club for a change, then count and deal what is due, all in one transaction."""
    with transaction.atomic():
        circle = Circle(Club.objects.select_for_update(no_key=True).get(pk=club_id))
        yield circle
        dealing.carry_on(circle)
        circle.save()


def catch_up(club_id: int) -> None:
    """Safe to call at any time, and from several workers at once."""
    with locked_club(club_id):
        pass


def rebuild(club_id: int) -> None:
    """Work out the standings, ratings and records again, from the games alone."""
    with locked_club(club_id) as circle:
        counting.recount(circle)
