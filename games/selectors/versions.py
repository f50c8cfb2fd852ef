"""How far a game has moved on, for pages that poll."""

from games.models import Game


def game_version(game_id: int) -> int:
    return Game.objects.values_list("version", flat=True).get(pk=game_id)


def watched_version(watch_token: str) -> int:
    return Game.objects.values_list("version", flat=True).get(watch_token=watch_token)
