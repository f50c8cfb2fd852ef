"""A seat's view, arranged as the API's schemas have it."""

from collections.abc import Iterable
from typing import Any

from games.engine.dominoes import Domino
from games.engine.plans import Plan
from games.engine.tricks import Trick
from games.engine.views import SeatView
from games.notifications.links import page_url
from games.selectors.summaries import GameSummary, Player
from games.selectors.tables import Me, TableView
from games.voice.prompts import prompt
from games.voice.waits import last_moment

Shown = dict[str, Any]


def game(summary: GameSummary, me: Player) -> Shown:
    ending = summary.ending
    end = {"points": ending.points, "rounds": ending.rounds, "time": ending.time}
    return {
        "id": summary.id,
        "name": summary.name,
        "url": page_url("game", summary.id),
        "status": summary.status,
        "end": {kind: limit for kind, limit in end.items() if limit},
        "rules": summary.rules.written,
        "round": summary.round_number,
        "seat": summary.players.index(me),
        "players": [_player(summary, each) for each in summary.players],
        "is_my_move": me.is_awaited and not me.has_stand_in,
        "chat_count": summary.chat_count,
    }


def seat(table: TableView, me: Me) -> Shown:
    view, asked = me.view, prompt(table)
    return game(table.game, me.player) | {
        "prompt": asked.headline,
        "decision": _decision(view) if table.is_my_move else None,
        "hand": _names(view.hand),
        "passed": _names(view.passed),
        "received": _names(view.received),
        "passes_to": view.passes_to if view.pass_distance else None,
        "tricks": [_trick(each, view.players) for each in table.story.tricks],
        "taken": view.taken,
        "sevens_broken": view.sevens_broken,
        "plan": _plan(me.plan),
    }


def _player(summary: GameSummary, player: Player) -> Shown:
    return {
        "name": player.name,
        "is_computer": player.is_computer,
        "has_stand_in": player.has_stand_in,
        "score": player.score,
        "won": player.won,
        "is_awaited": player.is_awaited,
        "deadline": last_moment(summary, player),
    }


def _decision(view: SeatView) -> Shown:
    return {
        "round": view.round_number,
        "trick": None if view.is_passing else view.trick.number,
        "count": view.size.pass_count if view.is_passing else 1,
        "choices": _names(view.choices),
    }


def _trick(trick: Trick, players: int) -> Shown:
    return {
        "number": trick.number,
        "plays": [{"seat": play.seat, "domino": str(play.domino)} for play in trick.plays],
        "taken_by": trick.best.seat if len(trick.plays) == players else None,
        "points": trick.points,
    }


def _plan(plan: Plan) -> Shown:
    return {
        "queued": str(plan.queued) if plan.queued else None,
        "queued_trick": plan.queued_trick or None,
        "leads": _names(plan.leads),
        "follows": _names(plan.follows),
        "sloughs": _names(plan.sloughs),
        "duck": plan.duck,
    }


def _names(dominoes: Iterable[Domino]) -> list[str]:
    return [str(domino) for domino in dominoes]
