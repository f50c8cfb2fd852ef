"""The one write path."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import Game
from games.selectors.compiled import CompiledQuery, argument
from games.selectors.seating import load_seating
from games.services import flow
from games.services.table import Table

_LOCK = CompiledQuery(
    Game.objects.select_for_update(no_key=True).filter(pk=argument("game_id")), "pk"
)


@contextmanager
def locked_table(game_id: int) -> Iterator[Table]:
    """Lock a game for a change, then carry it on to the next decision, all in one transaction."""
    with transaction.atomic():
        _LOCK.rows(game_id=game_id)
        table = Table(*load_seating(game_id))
        flow.end_if_time_is_up(table)
        yield table
        flow.carry_on(table)
        table.save()
