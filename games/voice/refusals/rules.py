"""What the engine refuses. The words are in `games.wording`, where `verify` finds them too."""

from functools import partial

from django.utils import translation

from games.engine.dominoes import Domino
from games.engine.errors import IllegalMoveError, Reason, UnreadableDominoError
from games.voice.facts import Fact, Phrase
from games.wording import explain


def _illegal(reason: Reason, domino: str | None = None, number: int | None = None) -> str:
    error = IllegalMoveError(reason, Domino.parse(domino) if domino else None, number)
    return explain(error, translation)


def _unreadable(text: str) -> str:
    return explain(UnreadableDominoError(text), translation)


class RuleRefusal:
    not_your_turn = Phrase(partial(_illegal, Reason.NOT_YOUR_TURN))
    still_passing = Phrase(partial(_illegal, Reason.STILL_PASSING))
    passing_closed = Phrase(partial(_illegal, Reason.PASSING_CLOSED))
    round_over = Phrase(partial(_illegal, Reason.ROUND_OVER))
    wrong_count = Phrase(partial(_illegal, Reason.WRONG_COUNT))
    named_twice = Phrase(partial(_illegal, Reason.NAMED_TWICE))
    not_in_hand = Phrase(partial(_illegal, Reason.NOT_IN_HAND))
    must_lead_opener = Phrase(partial(_illegal, Reason.MUST_LEAD_OPENER))
    must_follow_suit = Phrase(partial(_illegal, Reason.MUST_FOLLOW_SUIT))
    no_points_on_first_trick = Phrase(partial(_illegal, Reason.NO_POINTS_ON_FIRST_TRICK))
    sevens_not_broken = Phrase(partial(_illegal, Reason.SEVENS_NOT_BROKEN))
    not_a_domino = Phrase(_unreadable)


def against_the_rules(error: IllegalMoveError | UnreadableDominoError) -> Fact:
    if isinstance(error, UnreadableDominoError):
        return RuleRefusal.not_a_domino(text=error.text[:20])
    phrase: Phrase = getattr(RuleRefusal, error.reason.name.lower())
    return phrase(domino=error.domino, number=error.number)
