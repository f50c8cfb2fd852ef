"""Small parts of the pages around a game."""

from django import template

from games.selectors.rematches import rematch_state
from games.voice import levels, sendings

register = template.Library()
register.filter("mail_state", sendings.state_in_brief)
register.simple_tag(rematch_state)


@register.filter
def computer(level: str) -> str:
    return str(levels.COMPUTERS[level])
