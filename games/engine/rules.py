"""The house rules: one frozen value, which a round and every view of it carry."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from games.engine.dominoes import POINTS_PER_ROUND


class Moon(StrEnum):
    ADD = "add"
    SUBTRACT = "subtract"


class Passing(StrEnum):
    ROTATE = "rotate"
    LEFT = "left"
    NONE = "none"


class FirstTrick(StrEnum):
    CLEAN = "clean"
    ANY = "any"


RULE_VALUES: dict[str, type[StrEnum]] = {
    "moon": Moon,
    "passing": Passing,
    "first_trick": FirstTrick,
}


class UnknownRuleError(ValueError):
    """`rule` is no house rule, or was given a value that it doesn't have."""

    def __init__(self, rule: str) -> None:
        super().__init__(rule)
        self.rule = rule


@dataclass(frozen=True)
class Rules:
    """The defaults are the standard game."""

    moon: Moon = Moon.ADD
    passing: Passing = Passing.ROTATE
    first_trick: FirstTrick = FirstTrick.CLEAN

    @classmethod
    def read(cls, written: Mapping[str, object]) -> "Rules":
        """The reverse of `written`. A rule that is left out has its standard value."""
        for rule, value in written.items():
            if value not in list(RULE_VALUES.get(rule, ())):
                raise UnknownRuleError(rule)
        values = {**cls().written, **written}
        return cls(
            Moon(str(values["moon"])),
            Passing(str(values["passing"])),
            FirstTrick(str(values["first_trick"])),
        )

    @property
    def written(self) -> dict[str, str]:
        return {rule: str(getattr(self, rule)) for rule in RULE_VALUES}

    @property
    def differences(self) -> dict[str, str]:
        """The part of `written` that isn't standard."""
        standard = STANDARD_RULES.written
        return {rule: value for rule, value in self.written.items() if value != standard[rule]}

    @property
    def moon_points(self) -> int:
        """What a moon takes, and how far it puts its shooter ahead of everyone else."""
        return POINTS_PER_ROUND

    @property
    def moon_subtracts(self) -> bool:
        return self.moon == Moon.SUBTRACT

    @property
    def first_trick_is_clean(self) -> bool:
        return self.first_trick == FirstTrick.CLEAN


STANDARD_RULES = Rules()
