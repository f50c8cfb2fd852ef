"""Reads what the table's forms send. Whether it is allowed is for the services to say."""

from dataclasses import dataclass
from typing import Self

from django.http import QueryDict

from games.engine.dominoes import Domino, Dominoes
from games.engine.errors import UnreadableDominoError
from games.engine.marks import Job
from games.engine.plans import Plan
from games.engine.rounds import Decision
from games.selectors.tables import Mark
from games.services.errors import RefusedError
from games.voice.refusals import GameRefusal, against_the_rules

PANELS = frozenset({"plan", "memory", "chat", "notes"})
_MOST_DIGITS = 6


@dataclass(frozen=True)
class Outlook:
    """How the page is being looked at, from its query: `?open=chat,plan&since=2.13&from=40`."""

    panels: frozenset[str]
    since: Mark | None
    # The number of the first chat line that is wanted.
    chat_from: int | None = None
    # How far a page that is already open has got: in the play, and in the chat.
    shown: Mark | None = None
    heard: int | None = None
    # What a tap on the hand plans.
    job: str = ""

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        return cls(
            panels=PANELS.intersection(query.get("open", "").split(",")),
            since=_mark(query.get("since", "")),
            chat_from=_number(query.get("from", "")),
            shown=_mark(query.get("shown", "")),
            heard=_number(query.get("heard", "")),
        )

    def query(self, panel: str = "") -> str:
        """The way back to this outlook, with `panel` open and in view."""
        values = {
            "open": ",".join(sorted(self.showing(panel))) or None,
            "since": self.since and "{}.{}".format(*self.since),
            "from": self.chat_from,
            "shown": self.shown and "{}.{}".format(*self.shown),
            "heard": self.heard,
        }
        parts = [f"{name}={value}" for name, value in values.items() if value is not None]
        if self.job in list(Job):
            parts.append(f"job={self.job}")
        return ("?" + "&".join(parts) if parts else "") + (f"#{panel}" if panel else "")

    def showing(self, panel: str) -> frozenset[str]:
        return self.panels | {panel} if panel else self.panels


def read_number(data: QueryDict, name: str) -> int:
    if not _is_number(text := data.get(name, "")):
        raise RefusedError(GameRefusal.incomplete_form())
    return int(text)


def read_decision(data: QueryDict) -> Decision:
    return Decision(read_number(data, "round"), read_number(data, "trick"))


def read_chosen(data: QueryDict, name: str) -> Dominoes:
    try:
        return tuple(Domino.parse(text) for text in data.getlist(name) if text)
    except UnreadableDominoError as error:
        raise RefusedError(against_the_rules(error)) from error


def read_plan(data: QueryDict) -> Plan:
    """Sloughs that `order` names come first, in that order, and the rest as they were sent."""
    queued = next(iter(read_chosen(data, "queued")), None)
    order = data.get("order", "").split()
    ranks = {name: rank for rank, name in enumerate(order)}
    sloughs = sorted(read_chosen(data, "slough"), key=lambda tile: ranks.get(str(tile), len(order)))
    return Plan(
        queued=queued,
        queued_trick=read_number(data, "trick") if queued else 0,
        lead=next(iter(read_chosen(data, "lead")), None),
        follows=read_chosen(data, "follow"),
        sloughs=tuple(sloughs),
        duck="duck" in data,
    )


def _mark(text: str) -> Mark | None:
    round_number, _, plays = text.partition(".")
    is_marked = _is_number(round_number) and _is_number(plays) and int(round_number) > 0
    return Mark(int(round_number), int(plays)) if is_marked else None


def _number(text: str) -> int | None:
    return int(text) if _is_number(text) else None


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) <= _MOST_DIGITS
