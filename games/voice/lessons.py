"""The game's own words and its rules in brief, for a player who is new to it."""

from django.utils.translation import gettext as _

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER
from games.engine.rules import Rules
from games.voice import house_rules


def sisters() -> str:
    return _(
        "The sisters are the two costly dominoes: %(little)s is %(little_points)d points, "
        "and %(big)s is %(big_points)d."
    ) % {
        "little": LITTLE_SISTER,
        "little_points": LITTLE_SISTER.points,
        "big": BIG_SISTER,
        "big_points": BIG_SISTER.points,
    }


def sloughing() -> str:
    return _("To slough is to play another suit, when you have none of the one led. It can’t win.")


def ducking() -> str:
    return _("To duck is to stay under the best domino, so that the trick isn’t yours.")


def sevens() -> str:
    return _("7s can’t be led until one has been sloughed, or a sister has been played.")


def moon(rules: Rules) -> str:
    taking_all = _("To shoot the moon is to take all %(all)d points in a round.")
    return f"{taking_all % {'all': rules.moon_points}} {house_rules.meaning(rules.moon)}"


def glossary(rules: Rules) -> list[str]:
    return [sisters(), sloughing(), ducking(), moon(rules)]


def rules_in_brief(rules: Rules) -> list[str]:
    """A paragraph each. How a game ends is said with its scores."""
    return [
        _("The fewest points wins. You get the points in each trick that you take: 1 for each 7."),
        sisters(),
        _(
            "A domino’s higher number is its suit and the other its value, so 9-3 is a 9, "
            "and the sisters aren’t 7s."
        ),
        house_rules.meaning(rules.passing),
        _(
            "Whoever holds 6-0 leads it. Follow the suit that is led, if you can. "
            "The highest of that suit takes the trick, and its player leads the next."
        ),
        f"{sloughing()} {house_rules.meaning(rules.first_trick)}",
        ducking(),
        sevens(),
        moon(rules),
    ]
