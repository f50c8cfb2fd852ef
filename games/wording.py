"""What the engine reports, in words, for every door."""

from collections.abc import Iterable, Sequence

from games.engine.errors import IllegalMoveError, Reason, UnreadableDominoError
from games.engine.plans import Plan
from games.engine.views import SeatView

_REASONS = {
    Reason.NOT_YOUR_TURN: "It isn't your turn.",
    Reason.STILL_PASSING: "Nothing can be played until everyone has passed.",
    Reason.PASSING_CLOSED: "There is no pass to make now.",
    Reason.ROUND_OVER: "The round is over.",
    Reason.WRONG_COUNT: "Choose exactly {count}.",
    Reason.NAMED_TWICE: "{domino} is named twice.",
    Reason.NOT_IN_HAND: "{domino} isn't in your hand.",
    Reason.MUST_LEAD_OPENER: "The round must open with 6-0.",
    Reason.MUST_FOLLOW_SUIT: "You must follow suit: {suit} were led.",
    Reason.NO_POINTS_ON_FIRST_TRICK: "Points can't be sloughed on the first trick.",
    Reason.SEVENS_NOT_BROKEN: "A 7 can't be led until 7s are broken.",
}


def suit_name(suit: int) -> str:
    return f"{suit}s" if suit else "blanks"


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def listed(items: Iterable[object], last_joint: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last_joint} {last}" if most else last


def explain(error: IllegalMoveError | UnreadableDominoError) -> str:
    if isinstance(error, UnreadableDominoError):
        return f"“{error.text[:20]}” isn't a domino. Write one like 9-3."
    number = error.number or 0
    return _REASONS[error.reason].format(
        domino=error.domino, suit=suit_name(number), count=counted(number, "domino", "dominoes")
    )


def describe_plan(plan: Plan) -> list[str]:
    """A sentence for each part, in the order in which they would be tried."""
    parts = []
    if plan.queued:
        parts.append(f"Play {plan.queued} to trick {plan.queued_trick}.")
    if plan.lead:
        parts.append(f"The next time I lead, lead {plan.lead}.")
    parts += [f"If {suit_name(tile.suit)} are led, play {tile}." for tile in plan.follows]
    if plan.duck:
        parts.append("Duck when I can.")
    if plan.sloughs:
        parts.append(f"When I can't follow, slough {', then '.join(map(str, plan.sloughs))}.")
    return parts


def moon_warning(view: SeatView, names: Sequence[str]) -> str:
    seat = view.moon_threat
    if seat is None:
        return ""
    if seat == view.seat:
        return f"You have every point so far. {view.points_left} more and you shoot the moon."
    return f"Moon warning: {names[seat]} has all {view.taken[seat]} points taken so far."
