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
# No host chooses this. A club does, so that its one-round games pass as a match's rounds would.
FIRST_ROUND = "first_round"
READABLE_VALUES: dict[str, tuple[str, ...]] = {
    **{rule: tuple(values) for rule, values in RULE_VALUES.items()},
    FIRST_ROUND: tuple("123456"),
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
    # The round of the rotation whose pass the game begins with.
    first_round: int = 1

    @classmethod
    def read(cls, written: Mapping[str, object]) -> "Rules":
        """The reverse of `written`. A rule that is left out has its standard value."""
        for rule, value in written.items():
            if value not in READABLE_VALUES.get(rule, ()):
                raise UnknownRuleError(rule)
        values = {**cls().written, **written}
        return cls(
            Moon(str(values["moon"])),
            Passing(str(values["passing"])),
            FirstTrick(str(values["first_trick"])),
            int(str(values.get(FIRST_ROUND, 1))),
        )

    @property
    def written(self) -> dict[str, str]:
        chosen = {rule: str(getattr(self, rule)) for rule in RULE_VALUES}
        return chosen | ({FIRST_ROUND: str(self.first_round)} if self.first_round > 1 else {})

    @property
    def differences(self) -> dict[str, str]:
        """The part of `written` that isn't standard."""
        standard = STANDARD_RULES.written.items()
        return dict(each for each in self.written.items() if each not in standard)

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
