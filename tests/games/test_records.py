import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import records
from games.engine.rules import Passing, Rules
from games.engine.scoring import STANDARD_ENDING, Ending
from games.engine.sizes import TABLE_SIZES
from games.records import Record, RecordError, read_record, write_record
from tests.helpers import EVERY_MIX, random_round

ENDINGS = [STANDARD_ENDING, Ending(rounds=9), Ending(time=datetime(2030, 1, 31, 20, tzinfo=UTC))]
RECORD = Record(
    ("North", "Østre", "South"), STANDARD_ENDING, (random_round(3), random_round(3, 1, 9, 2))
)


def document():
    return json.loads(write_record(RECORD))


@given(
    st.sampled_from(list(TABLE_SIZES)),
    st.integers(),
    st.integers(0, 55),
    st.sampled_from(ENDINGS),
    st.sampled_from(EVERY_MIX),
)
def test_a_written_record_reads_back(players, seed, plays, ending, rules):
    rounds = [random_round(players, seed + n, number=n, rules=rules) for n in (1, 2)]
    record = Record(
        ("x",) * players, ending, (*rounds, random_round(players, seed, plays, 3, rules)), rules
    )
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_reads_as_editors_save_it(encoding):
    written = document() | {"comment": "unknown keys are ignored"}
    written["rounds"][0]["plays"] = [play[::-1] for play in written["rounds"][0]["plays"]]
    text = json.dumps(written, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(text.encode(encoding)) == RECORD


def with_rules(rules, format="unlucky7s/2"):
    return json.dumps(document() | {"format": format, "rules": rules})


def test_only_house_rules_need_the_second_format():
    left = json.loads(
        write_record(Record(RECORD.players, STANDARD_ENDING, (), Rules(passing=Passing.LEFT)))
    )

    assert left["format"] == "unlucky7s/2"
    assert left["rules"] == {"moon": "add", "passing": "left", "first_trick": "clean"}
    assert document()["format"] == "unlucky7s/1"
    assert "rules" not in document()
    assert read_record(with_rules({})) == RECORD
    assert read_record(with_rules({"passing": "none"}, "unlucky7s/1")) == RECORD


def test_reading_adds_up_each_round_once(monkeypatch):
    rounds = tuple(random_round(3, number, number=number) for number in range(1, 21))
    text = write_record(Record(RECORD.players, Ending(rounds=20), rounds))
    added = []
    monkeypatch.setattr(
        records, "add_scores", lambda totals, scores: added.append(scores) or totals
    )
    read_record(text)

    assert added == [state.scores for state in rounds[:-1]]


def changed(path, value):
    written = inner = document()
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    return json.dumps(written)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("", "the record is empty"),
        ('{"format":', "not valid JSON at line 1, column 11"),
        ("[" * 100_000, "not a record"),
        ("[]", "a record is a JSON object"),
        (changed(["format"], "unlucky7s/3"), 'format: expected "unlucky7s/1" or "unlucky7s/2"'),
        (with_rules(["left"]), "rules: expected an object, found a list"),
        (with_rules({"jack": "on"}), 'rules: "jack" is not one of moon, passing and first_trick'),
        (with_rules({"moon": "left"}), 'rules: moon must be "add" or "subtract", not "left"'),
        (with_rules({"moon": []}), 'rules: moon must be "add" or "subtract", not a list'),
        (with_rules({"passing": "none"}), "round 1, passes, seat 0: There is no pass"),
        (changed(["players"], ["a", "b"]), "players: a game has 3 to 6, not 2"),
        (changed(["end"], {"points": 77, "rounds": 1}), "end: expected exactly one"),
        (changed(["end"], {"points": True}), "end: points must be a whole number"),
        (changed(["end"], {"time": "soon"}), 'end: "soon" is not a time'),
        (changed(["end"], {"rounds": 1}), "round 2: the game ended after round 1"),
        (changed(["rounds", 0, "plays"], ["6-0"]), "round 1: it is unfinished"),
        (changed(["rounds", 1, "deal", 0], ["9-9"]), "round 2, deal, seat 0: a hand has 18"),
        (changed(["rounds", 0, "deal", 0, 0], "0-0"), "round 1, deal: 0-0 is left out"),
        (changed(["rounds", 0, "passes", 1], ["9-9"]), "round 1, passes, seat 1: Choose exactly 4"),
        (changed(["rounds", 0, "passes", 1], []), "round 1, play 1: Nothing can be played"),
        (changed(["rounds", 1, "plays", 3], "10-1"), "round 2, play 4: expected a domino"),
        (changed(["rounds", 1, "plays", 3], "6-0"), "round 2, play 4: 6-0 isn't in your hand"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(source, fault):
    with pytest.raises(RecordError, match=f"^{fault}"):
        read_record(source)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=6), inner),
    max_leaves=6,
)
PATHS = [["players"], ["end"], ["end", "points"], ["rounds"], ["rounds", 0]] + [
    ["rounds", 0, part, *[0] * depth] for part in ("deal", "passes") for depth in range(3)
]


@given(st.sampled_from(PATHS), json_values)
def test_any_damage_gives_a_record_or_one_line_of_fault(path, value):
    try:
        verdict = str(read_record(changed(path, value)).totals)
    except RecordError as error:
        verdict = str(error)
    assert len(verdict.splitlines()) == 1
