import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.engine.scoring import STANDARD_ENDING
from games.records import Record, write_record
from tests.benchmarks.rig.bot_targets import own_big_sister, planted
from tests.helpers import random_round


def test_it_reviews_finished_rounds_with_no_database(tmp_path, pytestconfig):
    state, seat, play = next(
        each
        for number in range(3, 400, 4)
        if (each := planted(own_big_sister, number))[0].number == 1
    )
    record = Record(("x",) * 6, STANDARD_ENDING, (state, random_round(6, plays=30, number=2)))
    output = subprocess.run(
        [sys.executable, pytestconfig.rootpath / "manage.py", "review", "-"],
        input=write_record(record).encode(),
        env={"PATH": os.defpath, "UNLUCKY7S_DATA": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    lines = [json.loads(line) for line in output.stdout.splitlines()]
    [found] = [line for line in lines if line["play"] == play]

    assert (found["seat"], found["played"], found["better"][0]) == (seat, "9-7", "9")
    assert found["cost"] > 3
    assert {line["round"] for line in lines} == {1}
    assert not list(tmp_path.iterdir())


def test_a_faulty_record_is_refused_with_its_fault(tmp_path):
    (file := tmp_path / "record.json").write_text("{")

    with pytest.raises(CommandError, match="not valid JSON"):
        call_command("review", str(file))
