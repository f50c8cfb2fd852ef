"""A stored `Answer` from games.services.replies, worded for its mail."""

from typing import Any

from games.engine.dominoes import write_dominoes
from games.engine.plans import Plan
from games.engine.rules import Rules
from games.models import Notice
from games.notifications import links
from games.notifications.errors import OvertakenError
from games.notifications.positions import Position
from games.selectors.held_moves import held_move
from games.selectors.mail import open_view
from games.voice import lessons, plans
from games.voice.answers import held_line, worded


def arrange_answer(notice: Notice, position: Position) -> dict[str, Any]:
    stored, seat_id = notice.details, position.me.player.seat_id
    is_open = open_view(position.table, notice.decision) is not None
    answer: dict[str, Any] = stored | {
        "heading": worded(stored["heading"]),
        "sentences": [worded(each) for each in stored["sentences"]],
        "to_confirm": stored["to_confirm"] if is_open else "",
        "url": links.answer_url(notice),
        "rules": rules_asked_for(stored, position.view.rules),
    }
    if stored.get("gives_hint"):
        if not (position.hint or answer["sentences"]):
            raise OvertakenError
        answer |= {"hint": position.hint, "hint_move": write_dominoes(position.me.hint)}
    if not stored.get("announces_hold"):
        return answer
    held = held_move(seat_id)
    if not (held and held.answer_key == notice.key and is_open):
        raise OvertakenError
    dominoes = write_dominoes(held.dominoes)
    return answer | {
        "held": held,
        "held_dominoes": dominoes,
        "held_line": held_line(dominoes, held.decision.is_pass),
        "held_plan": plans.read_back(held.plan.revise(Plan(), 0)) if held.plan else "",
    }


def rules_asked_for(stored: dict[str, Any], rules: Rules) -> list[str]:
    return lessons.rules_in_brief(rules) if stored.get("wants_rules") else []
