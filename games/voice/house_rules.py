"""The house rules in words: each value of each rule, and where a game differs from the standard."""

from django.utils.translation import gettext as _

from games.engine.rules import RULE_VALUES, STANDARD_RULES, FirstTrick, Moon, Passing, Rules


def name(rule: str) -> str:
    names = {"moon": _("The moon"), "passing": _("The pass"), "first_trick": _("The first trick")}
    return names[rule]


def meaning(value: str) -> str:
    """A sentence that stands alone. No two rules have a value of the same name."""
    meanings: dict[str, str] = {
        Moon.ADD: _("When someone shoots the moon, everyone else adds %(points)d."),
        Moon.SUBTRACT: _(
            "Whoever shoots the moon takes %(points)d off their score, even below zero, "
            "and the others add nothing."
        ),
        Passing.ROTATE: _("The pass goes one seat further each round."),
        Passing.LEFT: _("The pass goes to the left in every round."),
        Passing.NONE: _("There is no passing."),
        FirstTrick.CLEAN: _("No points may be sloughed on the first trick."),
        FirstTrick.ANY: _("Points may be sloughed on the first trick, and that breaks 7s."),
    }
    return meanings[value] % {"points": STANDARD_RULES.moon_points}


def choices(rule: str) -> list[tuple[str, str]]:
    """The standard value comes first."""
    return [(value.value, meaning(value)) for value in RULE_VALUES[rule]]


def differences(rules: Rules) -> list[str]:
    chosen = [meaning(value) for rule, value in rules.differences.items() if rule in RULE_VALUES]
    if rules.first_round > 1:
        passing = _("This game passes as round %(round)d of a match would.")
        chosen.append(passing % {"round": rules.first_round})
    return chosen


def in_brief(rules: Rules) -> str:
    """Empty for the standard game."""
    sentences = " ".join(differences(rules))
    return sentences and _("House rules: %(rules)s") % {"rules": sentences}
