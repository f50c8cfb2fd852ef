"""The one write path."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import Game, Seat
from games.services import flow
from games.services.table import Table


@contextmanager
def locked_table(game_id: int) -> Iterator[Table]:
    """Lock a game for a change, then carry it on to the next decision, all in one transaction."""
    with transaction.atomic():
        game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
        table = Table(game, list(Seat.objects.filter(game_id=game_id).select_related("user")))
        flow.end_if_time_is_up(table)
        yield table
        flow.carry_on(table)
        table.save()
