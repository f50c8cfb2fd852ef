"""The game record: reading one checks every move against the engine."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from games.engine.dominoes import Domino, Dominoes
from games.engine.errors import IllegalMoveError, UnreadableDominoError
from games.engine.rounds import RoundState
from games.engine.rules import READABLE_VALUES, RULE_VALUES, STANDARD_RULES, Rules, UnknownRuleError
from games.engine.scoring import Ending, add_scores
from games.engine.sizes import MAX_PLAYERS, MIN_PLAYERS, TABLE_SIZES, TableSize
from games.engine.views import SeatView, seat_view
from games.wording import explain, listed

FORMAT = "unlucky7s/1"
HOUSE_RULES_FORMAT = "unlucky7s/2"


class RecordError(ValueError):
    """A fault in a record. The message starts with where it is."""


@dataclass(frozen=True)
class Record:
    players: tuple[str, ...]
    ending: Ending
    rounds: tuple[RoundState, ...] = ()
    rules: Rules = STANDARD_RULES

    @property
    def totals(self) -> tuple[int, ...]:
        totals = (0,) * len(self.players)
        for state in self.rounds:
            if state.is_over:
                totals = add_scores(totals, state.scores)
        return totals

    @property
    def is_over(self) -> bool:
        """A record has no clock, so one with a time limit never shows its own end."""
        finished = sum(state.is_over for state in self.rounds)
        return self.ending.is_reached(self.totals, finished)

    def view_to_act(self) -> SeatView:
        """The view of the seat to play, or of the first seat yet to pass."""
        if not self.rounds or self.rounds[-1].is_over:
            raise RecordError("nobody is to move: the record has no unfinished round")
        state = self.rounds[-1]
        return seat_view(state, state.awaited[0], self.totals, self.ending)


def write_record(record: Record) -> str:
    house_rules = {"format": HOUSE_RULES_FORMAT, "rules": record.rules.written}
    document = {
        **(house_rules if record.rules.differences else {"format": FORMAT}),
        "players": record.players,
        "end": _write_ending(record.ending),
        "rounds": [
            {
                "deal": [list(map(str, hand)) for hand in state.deal],
                "passes": [list(map(str, each)) for each in state.passes if state.pass_distance],
                "plays": [str(play.domino) for play in state.plays],
            }
            for state in record.rounds
        ],
    }
    return json.dumps(document)


def _write_ending(ending: Ending) -> dict[str, object]:
    if ending.time:
        return {"time": ending.time.astimezone(UTC).isoformat().replace("+00:00", "Z")}
    return {"points": ending.points} if ending.points else {"rounds": ending.rounds}


def read_record(source: bytes | str) -> Record:
    document = _read_json(source)
    if not isinstance(document, dict):
        raise RecordError("a record is a JSON object, with format, players, end and rounds")
    rules = _read_rules(document)
    players, ending = _read_players(document.get("players")), _read_ending(document.get("end"))
    rounds: list[RoundState] = []
    totals = (0,) * len(players)
    for number, written in enumerate(_as_list(document.get("rounds"), "rounds"), start=1):
        if rounds:
            if not rounds[-1].is_over:
                problem = "it is unfinished, but another round follows"
                raise RecordError(f"round {number - 1}: {problem}")
            totals = add_scores(totals, rounds[-1].scores)
            if ending.is_reached(totals, len(rounds)):
                raise RecordError(f"round {number}: the game ended after round {number - 1}")
        rounds.append(_replay_round(number, written, TABLE_SIZES[len(players)], rules))
    return Record(players, ending, tuple(rounds), rules)


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        # Only names can be outside ASCII, and older Windows editors save them this way.
        return content.decode("cp1252", errors="replace")


def _read_json(source: bytes | str) -> object:
    text = (_decode(source) if isinstance(source, bytes) else source).removeprefix("\ufeff")
    if not text.strip():
        raise RecordError("the record is empty")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"not valid JSON at {where}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise RecordError("not a record: its JSON nests too deep or has a huge number") from None


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return "nothing" if value is None else json.dumps(value)[:40]


def _as_list(value: object, where: str) -> list[Any]:
    if not isinstance(value, list):
        raise RecordError(f"{where}: expected a list, found {_shown(value)}")
    return value


def _read_rules(document: dict[str, Any]) -> Rules:
    """The first format has no `rules` key, so there it is ignored like any that is unknown."""
    found, written = document.get("format"), document.get("rules", {})
    if found == FORMAT:
        return STANDARD_RULES
    if found != HOUSE_RULES_FORMAT:
        expected = f'"{FORMAT}" or "{HOUSE_RULES_FORMAT}"'
        raise RecordError(f"format: expected {expected}, found {_shown(found)}")
    if not isinstance(written, dict):
        raise RecordError(f"rules: expected an object, found {_shown(written)}")
    try:
        return Rules.read(written)
    except UnknownRuleError as error:
        rule = error.rule
        if rule in READABLE_VALUES:
            values = listed(map(_shown, READABLE_VALUES[rule]), "or")
            problem = f"{rule} must be {values}, not {_shown(written[rule])}"
        else:
            problem = f"{_shown(rule)} is not one of {listed(RULE_VALUES)}"
        raise RecordError(f"rules: {problem}") from None


def _read_players(value: object) -> tuple[str, ...]:
    names = _as_list(value, "players")
    if len(names) not in TABLE_SIZES:
        raise RecordError(f"players: a game has {MIN_PLAYERS} to {MAX_PLAYERS}, not {len(names)}")
    if not all(isinstance(name, str) for name in names):
        raise RecordError("players: each name must be text")
    return tuple(names)


def _read_ending(value: object) -> Ending:
    written = value if isinstance(value, dict) else {}
    kinds = [kind for kind in ("points", "rounds", "time") if kind in written]
    if len(kinds) != 1:
        raise RecordError('end: expected exactly one of "points", "rounds" and "time"')
    kind, limit = kinds[0], written[kinds[0]]
    if kind == "time":
        try:
            time = datetime.fromisoformat(limit)
            return Ending(time=time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC))
        except (TypeError, ValueError, OverflowError):
            problem = f"end: {_shown(limit)} is not a time like 2027-01-31T20:00:00Z"
            raise RecordError(problem) from None
    if isinstance(limit, float) and limit.is_integer():
        limit = int(limit)
    if type(limit) is not int or limit < 1:
        raise RecordError(f"end: {kind} must be a whole number from 1, not {_shown(limit)}")
    return Ending(points=limit) if kind == "points" else Ending(rounds=limit)


def _read_domino(value: object, where: str) -> Domino:
    try:
        return Domino.parse(value if isinstance(value, str) else "")
    except UnreadableDominoError:
        raise RecordError(f"{where}: expected a domino like 9-3, found {_shown(value)}") from None


def _read_by_seat(value: object, where: str, size: TableSize) -> list[Dominoes]:
    seats = _as_list(value, where)
    if len(seats) != size.players:
        raise RecordError(f"{where}: expected {size.players} lists, one a seat, not {len(seats)}")
    places = [f"{where}, seat {seat}" for seat in range(size.players)]
    return [
        tuple(_read_domino(written, place) for written in _as_list(dominoes, place))
        for place, dominoes in zip(places, seats, strict=True)
    ]


def _read_deal(value: object, where: str, size: TableSize) -> list[Dominoes]:
    deal = _read_by_seat(value, where, size)
    for seat, hand in enumerate(deal):
        if len(hand) != size.hand_size:
            problem = f"a hand has {size.hand_size} dominoes, not {len(hand)}"
            raise RecordError(f"{where}, seat {seat}: {problem}")
    for domino, count in Counter(domino for hand in deal for domino in hand).items():
        if count > 1:
            raise RecordError(f"{where}: {domino} is dealt twice")
        if domino in size.left_out:
            raise RecordError(f"{where}: {domino} is left out with {size.players} players")
    return deal


def _replay_round(number: int, written: object, size: TableSize, rules: Rules) -> RoundState:
    if not isinstance(written, dict):
        raise RecordError(f"round {number}: expected an object with deal, passes and plays")
    deal = _read_deal(written.get("deal"), f"round {number}, deal", size)
    state = RoundState.start(number, deal, rules)
    passes = written.get("passes", [])
    try:
        if passes != []:
            for seat, chosen in enumerate(_read_by_seat(passes, f"round {number}, passes", size)):
                where = f"round {number}, passes, seat {seat}"
                state = state.choose_pass(seat, chosen) if chosen else state
        plays = _as_list(written.get("plays", []), f"round {number}, plays")
        for position, play in enumerate(plays, start=1):
            where = f"round {number}, play {position}"
            state = state.play(state.turn or 0, _read_domino(play, where))
    except IllegalMoveError as error:
        raise RecordError(f"{where}: {explain(error)}") from None
    return state
