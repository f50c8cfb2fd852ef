import io
import os
import select
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.bots.levels import Duty, Level
from games.bots.players import choose_move
from games.engine.dominoes import write_dominoes
from games.engine.scoring import STANDARD_ENDING
from games.records import Record, write_record
from tests.games.bots.rounds import random_states, view_of

STATES = random_states(players=4, seed=3)
SECOND_TO_PASS, FIRST_LEAD, FINISHED = STATES[1], STATES[8], STATES[-1]


def line(state):
    return write_record(Record(("N", "E", "S", "W"), STANDARD_ENDING, (state,))).encode()


def move(state, level, seed=0):
    return write_dominoes(choose_move(view_of(state), level, seed))


@pytest.fixture
def advise(monkeypatch):
    def run(given, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        call_command("advise", *arguments, stdout=(output := io.StringIO()))
        return output.getvalue().splitlines()

    return run


@pytest.mark.parametrize("level", Level)
def test_it_answers_a_pass_and_a_play(advise, level):
    given = line(SECOND_TO_PASS) + b"\n" + line(FIRST_LEAD)

    assert advise(given, "--level", level.title(), "--seed", "5") == [
        move(SECOND_TO_PASS, level, 5),
        move(FIRST_LEAD, level, 5),
    ]


def test_it_gives_a_stand_ins_move(advise):
    expected = move(SECOND_TO_PASS, Duty.STAND_IN, 5)

    assert advise(line(SECOND_TO_PASS), "--stand-in", "--seed", "5") == [expected]


def test_it_reads_a_file_saved_on_windows(advise):
    given = b"\xef\xbb\xbf" + (line(FIRST_LEAD) + b"\r\n") * 2

    assert advise(given, "--level", "easy") == [move(FIRST_LEAD, Level.EASY)] * 2


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"", "the record is empty"),
        (b"{", "not valid JSON"),
        (b"\x81\xff", "not valid JSON"),
        (b'{"format": "two\\nlines"}', "format: expected"),
        (line(FINISHED), "nobody is to move"),
        (line(FIRST_LEAD) + b" " * 11_000_000, "the line is over 5 MB"),
    ],
    ids=["blank", "cut short", "binary", "wrong format", "finished", "huge"],
)
def test_a_bad_line_gets_one_line_and_the_next_is_answered(advise, bad, cause):
    error, answer = advise(bad + b"\n" + line(FIRST_LEAD), "--level", "easy")

    assert error.startswith(f"error: {cause}")
    assert answer == move(FIRST_LEAD, Level.EASY)


def test_an_unknown_level_is_refused_with_the_choices(advise):
    with pytest.raises(CommandError, match=r"easy.*medium.*hard"):
        advise(b"", "--level", "expert")


def test_another_process_answers_alike_before_its_input_ends(tmp_path, pytestconfig):
    environment = {"PATH": os.defpath, "UNLUCKY7S_DATA": str(tmp_path), "PYTHONHASHSEED": "7"}
    command = [sys.executable, pytestconfig.rootpath / "manage.py", "advise"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, bufsize=0) as process:
        process.stdin.write(line(SECOND_TO_PASS) + b"\n")
        answered, _, _ = select.select([process.stdout], [], [], 60)

        assert answered
        assert process.stdout.readline().decode() == move(SECOND_TO_PASS, Level.HARD) + "\n"
    assert process.returncode == 0
    assert not list(tmp_path.glob("*.sqlite3"))
