"""A game's options in words."""

from collections.abc import Iterable
from datetime import timedelta

from django import template
from django.utils import dateformat, timezone

from games.engine.scoring import Ending
from games.selectors.summaries import Player
from games.wording import counted, listed

register = template.Library()


@register.filter
def ending_words(ending: Ending) -> str:
    if ending.time:
        until = dateformat.format(timezone.localtime(ending.time), "D j M, H:i")
        return f"Until {until}{', finishing the round' if ending.finish_round else ''}"
    return counted(ending.rounds, "round") if ending.rounds else f"To {ending.points} points"


@register.filter
def limit_words(limit: timedelta | None) -> str:
    if not limit:
        return "No time limit on turns"
    hours = limit // timedelta(hours=1)
    return f"{counted(limit.days, 'day') if limit.days else counted(hours, 'hour')} a turn"


@register.filter
def names(players: Iterable[Player]) -> str:
    return listed(player.name for player in players)
