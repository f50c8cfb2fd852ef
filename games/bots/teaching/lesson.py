"""The lesson's deal: six dominoes each, with all the points among them, played by the engine."""

from collections.abc import Iterable
from enum import IntEnum

from games.engine.dominoes import Domino, read_dominoes
from games.engine.rounds import RoundState
from games.engine.rules import Passing, Rules

LEARNER = 0
# Each of the others plays their dominoes in this order, and the learner is taught to.
HANDS = (
    read_dominoes("6-5 3-0 9-7 7-2 7-7 7-0"),
    read_dominoes("6-0 3-3 5-5 7-5 7-6 9-9"),
    read_dominoes("6-2 3-2 5-1 7-1 7-4 7-3"),
    read_dominoes("6-4 3-1 5-2 8-7 4-4 9-2"),
)
TRICKS = len(HANDS[LEARNER])


class Step(IntEnum):
    """What each trick teaches, by its number. The last trick plays itself."""

    FOLLOW = 1
    LEAD = 2
    SLOUGH = 3
    DUCK = 4
    MOON = 5


def after(plays: Iterable[Domino]) -> RoundState:
    """At the learner's next choice, or the end. It stops at a play that the lesson doesn't take."""
    state = _others_play(RoundState.start(1, HANDS, Rules(passing=Passing.NONE)))
    for domino in plays:
        if not takes(state, domino):
            break
        state = _others_play(state.play(LEARNER, domino))
    return state


def takes(state: RoundState, domino: Domino) -> bool:
    """Whether the lesson goes on with it. At the moon, either way teaches something."""
    if domino not in state.legal_plays():
        return False
    return state.trick.number == Step.MOON or domino == HANDS[LEARNER][len(state.tricks)]


def learners_plays(state: RoundState) -> list[Domino]:
    return [domino for seat, domino in state.plays if seat == LEARNER]


def _others_play(state: RoundState) -> RoundState:
    while (seat := state.turn) is not None:
        if seat != LEARNER:
            state = state.play(seat, HANDS[seat][len(state.tricks)])
        elif state.trick.number == TRICKS:
            state = state.play(seat, *state.legal_plays())
        else:
            break
    return state
