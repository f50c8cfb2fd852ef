from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from pytest_django.asserts import assertContains

from games.engine.scoring import Ending
from games.models import Game
from games.services import limits
from games.web.lobby.game_form import estimate
from tests.helpers import make_user, random_round, start_game

FORM = {"key": "one", "seat_count": 4, "ending": "full", "turn_hours": 48, "memory_aid": "on"}


@pytest.fixture
def create(as_user):
    with time_machine.travel(datetime(2027, 1, 1, tzinfo=UTC)):
        client = as_user(make_user("North", time_zone="America/New_York"))
        yield lambda **fields: client.post("/games/new/", FORM | fields)


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        ({}, Ending(points=77)),
        ({"ending": "one"}, Ending(rounds=1)),
        ({"ending": "short", "points": "junk", "time": "junk"}, Ending(rounds=3)),
        ({"ending": "points", "points": " 40 "}, Ending(points=40)),
        ({"ending": "rounds", "rounds": 5}, Ending(rounds=5)),
        (
            {"ending": "time", "time": "2027-07-01T20:00", "finish_round": "on"},
            Ending(time=datetime(2027, 7, 2, tzinfo=UTC), finish_round=True),
        ),
    ],
)
def test_each_ending(create, fields, ending):
    create(**fields)

    assert Game.objects.get().ending == ending


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"seat_count": 7}, "valid choice"),
        ({"seat_2": "genius"}, "valid choice"),
        ({"ending": "never"}, "valid choice"),
        ({"ending": "points", "points": 0}, "from 1 to 1000"),
        ({"ending": "rounds", "rounds": "many"}, "from 1 to 100"),
        ({"ending": "time"}, "Choose the day and time"),
        ({"ending": "time", "time": "0001-01-01T00:00"}, "already passed"),
        ({"ending": "time", "time": "9999-12-31T23:59"}, "next two years"),
        ({"ending": "time", "time": "2027-03-14T02:30"}, "may not exist"),
        ({"name": "x" * 61}, "at most 60"),
    ],
)
def test_bad_choices_name_their_cause(create, fields, reason):
    assertContains(create(**fields), reason)
    assert not Game.objects.exists()


def test_the_other_options_are_kept(create):
    create(name=" Sunday\n game ", turn_hours=0, memory_aid="")
    create(turn_hours=12)

    first, second = Game.objects.order_by("pk")
    assert (first.name, first.turn_limit, first.memory_aid) == ("Sunday game", None, False)
    assert (second.name, second.turn_limit) == ("North’s game", timedelta(hours=12))


def test_computers_fill_only_the_seats_that_exist(create):
    create(seat_count=3, seat_2="easy", seat_3="hard", seat_4="medium")

    game = Game.objects.get()
    assert game.status == Game.Status.PLAYING
    assert sorted(game.seats.values_list("computer_level", flat=True)) == ["", "easy", "hard"]


def test_a_double_click_makes_one_game_and_a_fresh_form_another(create):
    assert create().url == create().url
    assert Game.objects.count() == 1

    create(key="two")

    assert Game.objects.count() == 2


def test_the_limit_on_open_games_is_explained(create, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_GAMES", 1)
    create()

    assertContains(create(key="two"), "Finish or leave one first")
    assert Game.objects.count() == 1


def test_the_form_estimates_each_length_for_each_table(as_user, host):
    page = as_user(host).get("/games/new/")

    for players in (3, 4, 5, 6):
        assertContains(page, estimate(players, Ending(points=77)))


def test_a_practice_round_is_one_tap_even_if_doubled(as_user, host):
    client = as_user(host)
    client.get("/games/practice/")
    assert not Game.objects.exists()

    client.post("/games/practice/", {"key": "one"})
    page = client.post("/games/practice/", {"key": "one"}, follow=True)

    assert Game.objects.get().is_practice
    assertContains(page, 'id="move"')


def test_everyone_who_asks_for_a_rematch_gets_the_same_game(as_user):
    game, users = start_game(random_round(), ending=Ending(rounds=1))

    places = {as_user(user).post(f"/games/{game.pk}/rematch/").url for user in (users[0], *users)}

    game.refresh_from_db()
    assert places == {f"/games/{game.rematch_id}/"}
    assert game.rematch.status == Game.Status.PLAYING
