"""What a reply can ask for."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from games.engine.dominoes import FULL_SET, Dominoes
from games.engine.plan_changes import PlanChange as PlanChange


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
class Habit:
    """Play safe for me, turned on or off."""

    is_on: bool
    in_all_games: bool = False


class Cover(StrEnum):
    """What a table does while a player is away."""

    WAIT = "wait"
    PLAY = "play"


@dataclass(frozen=True)
class Away:
    """`days` are all that the day of return could be, so it is sure only if there is one."""

    days: tuple[date, ...] = ()
    cover: Cover | None = None


@dataclass(frozen=True)
class Orders:
    """At least one part is set. The move comes before the plan."""

    move: Move | None = None
    plan: PlanChange | None = None
    say: str = ""
    wants_status: bool = False
    wants_help: bool = False
    habit: Habit | None = None
    wants_leads: bool = False
    wants_hint: bool = False
    wants_rules: bool = False
    away: Away | None = None
    is_back: bool = False

    @property
    def need_no_game(self) -> bool:
        """So they work in reply to a digest of several, or to an invitation."""
        rest = replace(self, wants_help=False, wants_rules=False, away=None, is_back=False)
        return rest == Orders()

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
    """A whole reply, whose meaning may depend on the mail that it answers.

    A new one needs its phrases in `languages`, and a handler in `games.inbound.words`.
    """

    YES = "yes"
    NO = "no"
    UNSUBSCRIBE = "unsubscribe"
    REMATCH = "rematch"
    SIT_OUT = "sit-out"
    DEAL_IN = "deal-in"
    LEAVE_CLUB = "leave-club"


class Doubt(StrEnum):
    NOTHING_TYPED = "nothing-typed"
    NEGATED = "negated"  # "not the 9-3", or taken back further down
    HEDGED = "hedged"  # "9-3?", "maybe 9-3"
    ALTERNATIVES = "alternatives"  # "9-3 or 9-1"
    UNREADABLE = "unreadable"
    NOT_ALONE = "not-alone"  # a plan, among words that may change it
    AWAY_NOT_ALONE = "away-not-alone"  # `away` or `back`, likewise
    CHAT = "chat"  # a `say` that may not be meant for the table
    PRIVATE_CHAT = "private-chat"  # a `say` that names a plan, or a domino in the hand


@dataclass(frozen=True)
class Unclear:
    """Nothing in the reply is to be acted on. `leftover` may have been meant for the chat."""

    reason: Doubt
    leftover: str = ""


@dataclass(frozen=True)
class Signature:
    """The end of a reply. `is_marked` if it also looks like a signature, and not like talk."""

    digest: str
    is_marked: bool


@dataclass(frozen=True)
class Likely:
    """A move among words that were not understood, and so not to be made at once."""

    orders: Orders
    leftover: str = ""
    signature: Signature | None = None
    # An `away` or a `back` stood beside it, and is not to be acted on.
    speaks_of_absence: bool = False


Request = Orders | Word | Likely | Unclear


class Question(StrEnum):
    """What a yes or a no would answer."""

    END = "end"
    HELD = "held"
    JOIN = "join"


@dataclass(frozen=True)
class Writer:
    """What is known of whoever wrote. `signatures` holds the digests of those sent before."""

    names: tuple[str, ...] = ()
    hand: Dominoes = tuple(FULL_SET)
    move_size: int = 1
    signatures: frozenset[str] = frozenset()
    question: Question = Question.END
    language: str = "en"
    today: date = date(2000, 1, 1)
    was_asked_for_day: bool = False
