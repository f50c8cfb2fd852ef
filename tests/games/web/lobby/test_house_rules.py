import json
from io import StringIO
from itertools import count

import pytest
from django.core import mail
from django.core.management import call_command
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from games.engine.rules import STANDARD_RULES, FirstTrick, Moon, Passing, Rules
from games.engine.scoring import Ending, moon_shooter
from games.models import Game
from games.records import Record, read_record, write_record
from games.selectors.audit import fault_in_game
from games.selectors.results import results
from games.selectors.summaries import score_sheet, summarize
from games.services import invitations, lobby
from games.services.locking import locked_table
from games.voice import house_rules
from games.web.lobby.chart import BOTTOM, TOP, race_chart
from tests.games.web.lobby.test_starting import FORM
from tests.helpers import (
    EVERY_MIX,
    dealt_round,
    deliver_notices,
    make_user,
    play_on,
    random_round,
    start_game,
    state_of,
)

HOUSE = Rules(Moon.SUBTRACT, Passing.LEFT, FirstTrick.ANY)
SUBTRACTS = house_rules.meaning(Moon.SUBTRACT)
MOON = next(
    state
    for seed in count()
    if moon_shooter((state := random_round(3, seed, rules=HOUSE)).taken) is not None
)
SHOOTER = moon_shooter(MOON.taken)


@pytest.mark.parametrize(
    ("fields", "rules", "version"),
    [
        ({}, STANDARD_RULES, 1),
        (STANDARD_RULES.written, STANDARD_RULES, 1),
        (HOUSE.written, HOUSE, 2),
    ],
)
def test_the_form_sets_them(as_user, host, fields, rules, version):
    as_user(host).post("/games/new/", FORM | fields)
    game = Game.objects.get()

    assert (game.rules, game.rules_version) == (rules, version)


def test_an_unknown_value_makes_no_game_and_opens_the_panel(as_user, host):
    client = as_user(host)

    assertContains(client.get("/games/new/"), 'id="house-rules">')
    assertContains(client.post("/games/new/", FORM | {"moon": "halve"}), 'id="house-rules" open>')
    assert not Game.objects.exists()


def test_a_game_from_a_later_release_is_not_played_by_these_rules():
    game, _ = start_game()
    Game.objects.update(rules_version=3)

    with pytest.raises(ValueError, match="version 3"):
        state_of(game)


@pytest.mark.parametrize("rules", [STANDARD_RULES, HOUSE], ids=["standard", "house"])
def test_everyone_is_told_where_a_game_differs(as_user, host, rules):
    check = assertContains if rules.differences else assertNotContains
    game = Game.objects.get(
        pk=lobby.create_game(host, lobby.GameOptions(seat_count=3, rules=rules))
    )
    invitations.invite(game.pk, host, "friend@example.test")
    deliver_notices()
    check(as_user(make_user()).get(reverse("join", args=[game.join_token])), SUBTRACTS)
    check(as_user(host).get(reverse("game", args=[game.pk])), SUBTRACTS)
    for _ in range(2):
        lobby.join(game.join_token, make_user())
    deliver_notices()

    check(as_user(host).get(reverse("game", args=[game.pk])), SUBTRACTS)
    invitation, *later = mail.outbox
    turn_mails = [message for message in later if message.to != invitation.to]
    assert turn_mails
    for message in (invitation, *turn_mails):
        for text in (message.body, message.alternatives[0].content):
            assert (SUBTRACTS in " ".join(text.split())) == bool(rules.differences)


@pytest.mark.parametrize(
    "rules", EVERY_MIX[1::2], ids=lambda rules: " ".join(rules.written.values())
)
def test_every_round_is_dealt_played_and_exported_by_them(rules):
    first = random_round(3, plays=50, rules=rules)
    game, _ = start_game(first, bots=2, ending=Ending(rounds=2))
    play_on(game)
    call_command("export", game.pk, stdout=(output := StringIO()))
    record = read_record(output.getvalue())

    assert (record.rules, len(record.rounds), fault_in_game(game.pk)) == (rules, 2, "")
    assert record.rounds[1].pass_distance == {"rotate": 2, "left": 1, "none": 0}[rules.passing]


def test_a_moon_takes_a_score_below_zero_everywhere(as_user):
    game, users = start_game(MOON, ending=Ending(rounds=1))
    seats, sheet = list(game.seats.all()), score_sheet(game.pk)
    client, expected = as_user(users[SHOOTER]), [-25 * (seat == SHOOTER) for seat in range(3)]

    assert [seat.score for seat in seats] == list(sheet[0].totals) == expected
    assert [seat.position for seat in seats if seat.won] == [SHOOTER]
    assert [results(user.pk).points_a_round for user in users] == expected
    chart = race_chart(summarize(game, seats), sheet)
    assert all(TOP <= y <= BOTTOM for line in chart.lines for _, y in line.points)
    assert [tick.label for tick in chart.levels] == [-25, -20, -15, -10, -5, 0]
    assertContains(client.get(reverse("round", args=[game.pk, 1])), SUBTRACTS)
    assertNotContains(client.get(reverse("game", args=[game.pk])), 'value="-25"')


def test_players_who_are_all_back_on_zero_share_the_win():
    game, _ = start_game(MOON, dealt_round(3, number=2, rules=HOUSE))
    game.seats.update(score=0)
    with locked_table(game.pk) as table:
        for seat in table.seats:
            seat.agrees_to_end = True

    assert list(game.seats.values_list("won", flat=True)) == [True] * 3


def test_a_rematch_keeps_them():
    game, users = start_game(MOON, ending=Ending(rounds=1))

    assert Game.objects.get(pk=lobby.rematch(game.pk, users[0])).rules == HOUSE


def test_a_demo_takes_them_from_its_record(tmp_path):
    file = tmp_path / "record.json"
    file.write_text(write_record(Record(("N", "E", "S"), Ending(rounds=2), (MOON,), HOUSE)))
    call_command("demo", "--from", str(file), "--json", stdout=(output := StringIO()))
    game = Game.objects.get(pk=json.loads(output.getvalue())[0]["id"])

    assert (state_of(game).rules, game.seats.get(position=SHOOTER).score) == (HOUSE, -25)


def test_the_rules_page_lists_every_value(client):
    page = client.get(reverse("rules"))
    for value in (*Moon, *Passing, *FirstTrick):
        assertContains(page, house_rules.meaning(value))
