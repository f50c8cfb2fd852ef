"""The house rules and the standard game's figures, for templates."""

from django import template

from games.engine.dominoes import POINTS_PER_ROUND
from games.engine.rules import RULE_VALUES
from games.engine.scoring import STANDARD_TARGET
from games.voice import house_rules

register = template.Library()
register.filter("house_rules", house_rules.in_brief)
register.filter("differences", house_rules.differences)
register.filter("meaning", house_rules.meaning)


@register.simple_tag
def every_house_rule() -> list[tuple[str, list[str]]]:
    """Each rule's name, and what each of its values means."""
    return [
        (house_rules.name(rule), [words for _, words in house_rules.choices(rule)])
        for rule in RULE_VALUES
    ]


@register.simple_tag
def round_points() -> int:
    return POINTS_PER_ROUND


@register.simple_tag
def standard_target() -> int:
    return STANDARD_TARGET
