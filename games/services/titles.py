"""Keeps one player's games apart by name, and their name out of titles once they have gone."""

import re
from itertools import count

from django.db.models import Q

from accounts.models import User
from games.models import Game
from games.models.game import GAME_NAME_LENGTH
from games.voice import titles

_NUMBER = re.compile(r" \(\d+\)$")
_NUMBER_LENGTH = 8


def free_title(host: User, wanted: str) -> str:
    """`wanted`, with the next number if the host has a game of that name."""
    wanted = wanted[:GAME_NAME_LENGTH]
    stem = _NUMBER.sub("", wanted)[: GAME_NAME_LENGTH - _NUMBER_LENGTH]
    alike = host.seats.filter(game__name__startswith=stem)
    taken = set(alike.values_list("game__name", flat=True))
    if wanted not in taken:
        return wanted
    numbered = _NUMBER.search(wanted)
    first = int(numbered[0].strip(" ()")[:4]) + 1 if numbered else 2
    return next(title for n in count(first) if (title := f"{stem} ({n})") not in taken)


def mentions(title: str, user: User) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(user.name)}(?!\w)", title, re.IGNORECASE))


def forget(user: User) -> None:
    """Retitles each game that was named after them, or that is theirs and bears their name."""
    theirs = Q(seats__user=user) | Q(seats__former_players=user)
    unclaimed = Game.objects.filter(theirs, named_after=None).distinct().only("name")
    games = [
        *Game.objects.filter(named_after=user).only("name"),
        *(game for game in unclaimed if mentions(game.name, user)),
    ]
    for game in games:
        game.name = titles.anonymous(game.pk)
    Game.objects.bulk_update(games, ["name"], batch_size=200)
