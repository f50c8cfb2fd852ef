"""Small parts of the pages around a game."""

from django import template

from games.engine.scoring import SHORT_ENDING, STANDARD_TARGET, Ending
from games.selectors.rematches import rematch_state
from games.voice import away, levels, sendings

register = template.Library()
register.filter("mail_state", sendings.state_in_brief)
register.filter("away_until", away.away_until)
register.simple_tag(rematch_state)


@register.filter
def full_target(ending: Ending) -> int | None:
    """What the rematch of a short game offers to play to."""
    return STANDARD_TARGET if ending == SHORT_ENDING else None


@register.filter
def computer(level: str) -> str:
    return str(levels.COMPUTERS[level])
