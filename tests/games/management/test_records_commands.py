import json
from io import StringIO

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command

from games.engine.scoring import STANDARD_ENDING, Ending
from games.models import Game, Notice
from games.records import Record, read_record, write_record
from tests.helpers import dealt_round, random_round, start_game, state_of

NAMES = ("North", "East", "South", "West")


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def record_file(tmp_path):
    def write(*rounds, ending=STANDARD_ENDING):
        path = tmp_path / "game.json"
        path.write_text(write_record(Record(NAMES, ending, rounds)))
        return str(path)

    return write


def test_verify_prints_a_line_for_each_file_and_fails_on_any_fault(record_file, tmp_path, capsys):
    good, broken = record_file(random_round(), random_round(number=2, plays=5)), tmp_path / "bad"
    broken.write_text("{")
    ok_line = f"{good}: ok {' '.join(map(str, random_round().scores))}"
    assert run("verify", good) == ok_line + "\n"
    with pytest.raises(SystemExit, match="1"):
        call_command("verify", str(broken), str(tmp_path / "missing"), good)
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith(f"{broken}: error: not valid JSON")
    assert lines[1].endswith("missing: error: cannot read the file: No such file or directory")
    assert lines[2] == ok_line


@pytest.mark.django_db
def test_export_leaves_out_the_round_in_play():
    game, _ = start_game(random_round(), random_round(number=2, plays=5))
    assert read_record(run("export", game.pk)).rounds == (random_round(),)
    with pytest.raises(CommandError, match="There is no game"):
        run("export", game.pk + 1)


@pytest.mark.django_db
def test_demo_makes_new_accounts_for_each_game_and_mails_only_awaited_people():
    games = json.loads(run("demo", "--players=5", "--bots=2", "--rounds=3", "--games=2", "--json"))
    people = [player for game in games for player in game["players"] if player["email"]]
    assert len({player["email"] for player in people}) == 6
    assert authenticate(email=people[0]["email"], password=people[0]["password"])
    assert games[0]["url"].endswith(f"/games/{games[0]['id']}/")
    game = Game.objects.get(pk=games[0]["id"])
    assert [seat.name for seat in game.seats.all()] == [
        each["name"] for each in games[0]["players"]
    ]
    assert game.ending == Ending(rounds=3)
    assert list(Notice.objects.values_list("kind", flat=True)) == ["turn"] * 6


@pytest.mark.django_db
def test_demo_starts_where_a_record_stops(record_file):
    half_passed = dealt_round(number=2).choose_pass(1, dealt_round(number=2).hands[1][:3])
    run("demo", "--from", record_file(random_round(), half_passed))
    game = Game.objects.get()
    assert state_of(game) == half_passed
    assert tuple(seat.score for seat in game.seats.all()) == random_round().scores
    assert sorted(Notice.objects.values_list("seat__position", flat=True)) == [0, 2, 3]


@pytest.mark.django_db
def test_demo_of_a_finished_game_sends_nothing(record_file):
    run("demo", "--from", record_file(random_round(), ending=Ending(rounds=1)))
    assert (Game.objects.get().status, Notice.objects.count()) == (Game.Status.FINISHED, 0)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--bots=4", "--bots must be from 0 to 3"),
        ("--rounds=0", "--rounds must be 1 or more"),
        ("--rounds=99999", "at most 100 rounds"),
        ("--games=0", "--games must be 1 or more"),
        ("--players=7", "invalid choice"),
        ("--from=/nowhere.json", "cannot read the file"),
    ],
)
def test_demo_refuses_bad_arguments(argument, message):
    with pytest.raises(CommandError, match=message):
        run("demo", argument)
    assert not Game.objects.exists()
