"""Small parts of the pages around a game."""

from django import template

from games.voice import levels, sendings

register = template.Library()
register.filter("mail_state", sendings.state_in_brief)


@register.filter
def computer(level: str) -> str:
    return str(levels.COMPUTERS[level])
