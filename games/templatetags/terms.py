"""A game's terms and standing, from `games.voice`, for any page that lists or sums up games."""

from collections.abc import Iterable
from datetime import timedelta

from django import template
from django.utils.html import format_html

from games.engine.scoring import Ending
from games.selectors.summaries import GameSummary, Player
from games.voice import results, terms, times
from games.voice.words import listed

register = template.Library()
register.filter("when", times.when)
register.filter("day", times.day)
register.filter("listed", listed)
register.filter("progress", terms.progress)
register.filter("aim", terms.aim)


@register.filter
def ending_words(ending: Ending) -> str:
    return terms.ending_in_brief(ending)


@register.filter
def limit_words(limit: timedelta | None) -> str:
    return terms.turn_limit(limit)


@register.filter
def names(players: Iterable[Player]) -> str:
    return listed(player.name for player in players)


@register.filter
def verdict(game: GameSummary, me: Player) -> str:
    return results.verdict(game, me.position)


@register.filter
def how_it_ended(game: GameSummary, me: Player) -> str:
    return results.how_it_ended(game, me.position)


@register.filter
def stressing(sentence: str, part: str) -> str:
    """Sets `part` in bold, wherever the language has put it."""
    before, found, after = sentence.partition(part) if part else (sentence, "", "")
    return format_html("{}<b>{}</b>{}", before, found, after) if found else sentence
