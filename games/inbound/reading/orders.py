"""Puts the clauses of a reply together, unless they contradict each other."""

from itertools import pairwise

from games.engine.dominoes import Dominoes
from games.inbound.reading.grammar import MOVES, Clause, Kind
from games.inbound.reading.requests import (
    Doubt,
    Habit,
    Move,
    Orders,
    PlanChange,
    Request,
    Unclear,
    Verb,
)

_VERBS = {
    Kind.PLAY: Verb.PLAY,
    Kind.PASS: Verb.PASS,
    Kind.LEAD: Verb.LEAD,
    Kind.SLOUGH: Verb.SLOUGH,
}
_HABITS = {
    Kind.SAFE: Habit(is_on=True),
    Kind.SAFE_EVERYWHERE: Habit(is_on=True, in_all_games=True),
    Kind.ASK: Habit(is_on=False),
    Kind.ASK_EVERYWHERE: Habit(is_on=False, in_all_games=True),
}


def combine(clauses: list[Clause], say: str) -> Request:
    moves = [clause for clause in clauses if clause.kind in MOVES] or _possible_move(clauses)
    others = [clause for clause in clauses if not any(clause is move for move in moves)]
    verbs = {_VERBS[clause.kind] for clause in moves if clause.kind in _VERBS}
    if len(verbs) > 1 or _contradict(others) or _has_stray_domino(clauses):
        return Unclear(Doubt.ALTERNATIVES)
    dominoes = tuple(domino for clause in moves for domino in clause.dominoes)
    if len(set(dominoes)) == 1:  # "the big sister, 9-7"
        dominoes = dominoes[:1]
    kinds = {clause.kind for clause in others}
    if moves and Kind.HINT in kinds:
        return Unclear(Doubt.HEDGED)
    plan = _plan(others)
    return Orders(
        move=Move(dominoes, next(iter(verbs), None)) if moves else None,
        plan=None if plan == PlanChange() else plan,
        say=say,
        wants_status=Kind.STATUS in kinds,
        wants_help=Kind.HELP in kinds,
        habit=next((_HABITS[kind] for kind in kinds & _HABITS.keys()), None),
        wants_leads=Kind.SUGGESTED_LEADS in kinds,
        wants_hint=Kind.HINT in kinds,
        wants_rules=Kind.RULES in kinds,
        is_back=Kind.BACK in kinds,
    )


def _possible_move(clauses: list[Clause]) -> list[Clause]:
    first = [clause for clause in clauses if clause.dominoes][:1]
    return [
        clause
        for clause in first
        if clause.kind in _VERBS
        and (clause.kind is Kind.LEAD or len(_named(clauses, Kind.SLOUGH)) == 1)
        and not clause.is_for_later
    ]


def _named(clauses: list[Clause], kind: Kind) -> Dominoes:
    named = (domino for clause in clauses if clause.kind is kind for domino in clause.dominoes)
    return tuple(dict.fromkeys(named))


def _contradict(clauses: list[Clause]) -> bool:
    follows = _named(clauses, Kind.FOLLOW)
    return (
        len(_named(clauses, Kind.LEAD)) > 1
        or len(_named(clauses, Kind.QUEUE)) > 1
        or len({domino.suit for domino in follows}) < len(follows)
        or len(_HABITS.keys() & {clause.kind for clause in clauses}) > 1
        or {Kind.DUCK, Kind.NO_DUCK} <= {clause.kind for clause in clauses}
    )


def _has_stray_domino(clauses: list[Clause]) -> bool:
    """A bare domino after a plan may be a move, or more of the plan."""
    kinds = [clause.kind for clause in clauses if clause.dominoes]
    return any(one not in MOVES and other is Kind.BARE for one, other in pairwise(kinds))


def _plan(clauses: list[Clause]) -> PlanChange:
    kinds = {clause.kind for clause in clauses}
    return PlanChange(
        clear=Kind.CLEAR in kinds,
        queued=next(iter(_named(clauses, Kind.QUEUE)), None),
        lead=next(iter(_named(clauses, Kind.LEAD)), None),
        follows=_named(clauses, Kind.FOLLOW),
        sloughs=_named(clauses, Kind.SLOUGH),
        duck=Kind.DUCK in kinds if kinds & {Kind.DUCK, Kind.NO_DUCK} else None,
    )
