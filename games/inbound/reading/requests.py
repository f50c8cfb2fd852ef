"""What a reply can ask for."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.dominoes import Domino, Dominoes


class Verb(StrEnum):
    PLAY = "play"
    PASS = "pass"
    LEAD = "lead"
    SLOUGH = "slough"


@dataclass(frozen=True)
class Move:
    """The dominoes in the order typed. The caller checks their number against the decision."""

    dominoes: Dominoes
    verb: Verb | None = None

    @property
    def may_be_plan(self) -> bool:
        """A bare `lead 5-0` or `slough 9-7` is a play only if the player is in that spot now."""
        return self.verb in (Verb.LEAD, Verb.SLOUGH)


@dataclass(frozen=True)
class PlanChange:
    """Apply `clear` first. A part that is None or empty was not mentioned, and stays as it is."""

    clear: bool = False
    queued: Domino | None = None
    lead: Domino | None = None
    follows: Dominoes = ()
    sloughs: Dominoes = ()
    duck: bool | None = None


@dataclass(frozen=True)
class Orders:
    """At least one part is set. The move comes before the plan."""

    move: Move | None = None
    plan: PlanChange | None = None
    say: str = ""
    wants_status: bool = False
    wants_help: bool = False

    def as_plan(self) -> "Orders":
        """The other reading of a move that `may_be_plan`. Any other orders come back unchanged."""
        if not (self.move and self.move.may_be_plan):
            return self
        plan = self.plan or PlanChange()
        if self.move.verb is Verb.LEAD:
            plan = replace(plan, lead=self.move.dominoes[0])
        else:
            plan = replace(plan, sloughs=self.move.dominoes + plan.sloughs)
        return replace(self, move=None, plan=plan)


class Word(StrEnum):
    """A reply of one word, whose meaning may depend on the mail that it answers."""

    YES = "yes"
    NO = "no"
    UNSUBSCRIBE = "unsubscribe"


class Doubt(StrEnum):
    NOTHING_TYPED = "nothing-typed"
    NEGATED = "negated"  # "not the 9-3", or taken back further down
    HEDGED = "hedged"  # "9-3?", "maybe 9-3"
    ALTERNATIVES = "alternatives"  # "9-3 or 9-1"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Unclear:
    """Nothing in the reply is to be acted on."""

    reason: Doubt


Request = Orders | Word | Unclear
