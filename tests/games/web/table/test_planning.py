"""Planning on the hand, and the offers that follow a move, all without a script."""

from datetime import timedelta

import pytest

from games.engine.dominoes import Domino, read_dominoes
from games.engine.plans import Plan
from games.models import Game
from games.selectors.shortcuts import shortcuts
from games.selectors.tables import player_table
from tests.helpers import move, rigged_round, start_game, state_of
from tests.table_pages import Visitor, forms_of, text_of

pytestmark = pytest.mark.django_db

tile = Domino.parse


@pytest.fixture
def table():
    """Player 2 is to follow 6-0, and Player 3 comes next."""
    return start_game(rigged_round("6-0", "6-1 6-5", "6-2 6-6 9-7 8-7 5-0 5-1 4-0", "6-3 6-4"))


def plan_of(game, user):
    return game.seats.get(user=user).plan


def tap(visitor, job, *names):
    for name in names:
        page = visitor.send(visitor.form("plan-form"), job=job, tap=name)
    return page


def test_taps_say_every_part_of_a_plan_and_it_fires(table):
    game, users = table
    planner = Visitor(users[2], game)
    assert planner.form("move") is None
    assert planner.form("plan-form").named("domino") == []
    tap(planner, "queue", "6-6", "6-2")
    tap(planner, "lead", "5-0", "5-1", "4-0")
    tap(planner, "follow", "5-0", "5-1", "9-7")
    page = tap(planner, "slough", "8-7", "4-0", "9-7", "4-0")
    assert forms_of(page)["plan-form"].values("job", having="checked") == ["slough"]
    page = planner.send(planner.form("plan-form"), ducks="on")
    assert plan_of(game, users[2]) == Plan(
        *(tile("6-2"), 1, tile("5-0"), read_dominoes("5-1 9-7"), read_dominoes("8-7 9-7")),
        duck=True,
        next_lead=tile("4-0"),
    )
    assert "The next two times I lead, lead 5-0, then 4-0." in text_of(page)
    move(game, users[1], "6-1")
    assert "Your plan played 6-2." in planner.read()
    planner.send(planner.form("plan-form", "?open=plan"), clear="1")
    assert not plan_of(game, users[2])


def test_the_released_route_takes_a_whole_plan(table):
    game, users = table
    planner = Visitor(users[2], game)
    fields = {"queued": "6-2", "lead": "5-0", "duck": "on", "slough": ["9-7", "8-7"]}
    planner.send(planner.form("plan-form"), f"{planner.url}table/plan/", order="8-7 9-7", **fields)
    whole = Plan(tile("6-2"), 1, tile("5-0"), (), read_dominoes("8-7 9-7"), duck=True)
    assert plan_of(game, users[2]) == whole


def test_a_tap_sent_after_the_turn_came_plays_nothing(table):
    game, users = table
    planner = Visitor(users[2], game)
    form = planner.form("plan-form")
    move(game, users[1], "6-1")
    page = planner.send(form, job="queue", tap="6-6")
    assert "Your turn has come, so nothing was queued or played." in text_of(page)
    assert state_of(game).play_count == 2


def test_a_tap_on_a_page_that_shows_an_older_plan_changes_nothing(table):
    game, users = table
    planner = Visitor(users[2], game)
    stale = planner.form("plan-form")
    tap(planner, "lead", "5-0")
    for name in ("5-0", "4-0"):
        assert "nothing was saved" in text_of(planner.send(stale, job="lead", tap=name))
    assert plan_of(game, users[2]) == Plan(lead=tile("5-0"))


@pytest.mark.parametrize(
    "fields", [{}, {"tap": "x"}, {"tap": "5-0", "job": "x"}, {"leads": "x"}, {"habit": "x"}]
)
def test_a_damaged_form_is_refused(table, fields):
    game, users = table
    planner = Visitor(users[2], game)
    assert not planner.send(planner.form("plan-form"), **fields).redirect_chain
    assert not plan_of(game, users[2])


def test_after_a_move_each_offer_is_taken_in_one_tap_and_then_goes(table):
    game, users = table
    player = Visitor(users[1], game)
    assert not {"habit-offer", "leads"} & forms_of(player.look()).keys()
    page = player.send(player.form("move"), domino="6-1")
    leads = shortcuts(player_table(game.pk, users[1].pk)).leads
    assert f'name="leads" value="{leads[0]} {leads[1]}"' in page.text
    page = player.send(forms_of(page)["leads"], leads=f"{leads[0]} {leads[1]}")
    page = player.send(forms_of(page)["habit-offer"], habit="on")
    assert plan_of(game, users[1]).leads == leads
    assert game.seats.get(user=users[1]).plays_safe
    assert not {"habit-offer", "leads"} & forms_of(page).keys()


def test_a_declined_habit_is_not_offered_again_but_can_be_found(table):
    game, users = table
    player = Visitor(users[2], game)
    assert "habit-offer" not in forms_of(player.send(player.form("habit-offer"), habit="off"))
    move(game, users[1], "6-5")
    assert "It would play 6-2 now." in player.read("?open=plan")
    page = player.send(player.form("habit", "?open=plan"), habit="on-everywhere")
    assert "Play safe is on for all your games. It played 6-2 for you." in text_of(page)


def test_nothing_is_offered_where_no_other_person_waits():
    game, users = start_game(rigged_round("6-0", "6-1 6-5"), bots=3)
    assert not shortcuts(player_table(game.pk, users[0].pk))


def test_nothing_is_offered_at_a_live_sitting_but_the_habit_can_be_found(table):
    game, users = table
    Game.objects.update(turn_limit=timedelta(minutes=2))
    forms = forms_of(Visitor(users[2], game).look("?open=plan")).keys()
    assert forms & {"habit-offer", "leads", "habit", "plan-form"} == {"habit", "plan-form"}


def test_settings_choose_the_habit_for_all_games_and_an_untouched_box_declines_nothing(
    client, table
):
    game, users = table
    client.force_login(users[0])
    for box, wanted in (({}, None), ({"habit_choice": "on"}, True), ({}, False)):
        client.post("/settings/", {"name": "Ann", "time_zone": "UTC", **box})
        assert game.seats.get(user=users[0]).plays_safe is wanted
