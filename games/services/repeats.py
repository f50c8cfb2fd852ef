"""Makes a double click count once, for the few writes that would otherwise happen twice."""

from collections.abc import Callable

from django.db import transaction
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.bots.levels import Level
from games.models import Game
from games.services import lobby


@transaction.atomic
def create_once(host: User, request_key: str, create: Callable[[], int]) -> int:
    """Returns the id of the game that `create` makes, or made before for the same key."""
    User.objects.select_for_update(no_key=True).get(pk=host.pk)
    # The game's link is derived from the key, so the game itself is the memory of the request.
    token = salted_hmac(__name__, f"{host.pk}:{request_key}", algorithm="sha256").hexdigest()[:32]
    earlier = Game.objects.filter(join_token=token).first()
    if earlier and earlier.host_id == host.pk and not earlier.finished_at:
        return earlier.pk
    game_id = create()
    if not earlier:
        Game.objects.filter(pk=game_id).update(join_token=token)
    return game_id


@transaction.atomic
def add_computer_once(game_id: int, user: User, level: Level, seats_seen: int) -> bool:
    """Returns whether it did: not if the table has filled since `seats_seen` were taken."""
    game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
    if is_as_seen := game.seats.count() <= seats_seen:
        lobby.add_computer(game_id, user, level)
    return is_as_seen
