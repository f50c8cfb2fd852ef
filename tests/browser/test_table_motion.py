"""Plays landing, big moments, and the other people at the table."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.engine.scoring import Ending
from games.models import Game, Seat
from games.services import chat
from tests.helpers import make_user, move, rigged_round, start_game
from tests.moons import moon_round

expect.set_options(timeout=20_000)

# Notes each state that the baize passes through.
WATCH = """() => {
  window.states = [];
  const note = () => {
    const laid = document.querySelectorAll("#tabletop .petal .domino").length;
    const moment = document.querySelector("#stage .moment")?.classList[1];
    const state = document.querySelector(".swept") ? "swept" : laid;
    if (moment && !states.includes(moment)) states.push(moment);
    if (state !== window.last) states.push(window.last = state);
  };
  note();
  const everything = {subtree: true, childList: true, attributes: true};
  new MutationObserver(note).observe(document.body, everything);
}"""


@pytest.fixture
def table(transactional_db):
    """Player 2 is to follow 6-0. The next two have one 6 each, and Player 2 takes the trick."""
    state = rigged_round("6-0", "6-1 6-4 6-5 6-6", "6-2", "6-3")
    return start_game(state, time_zone="UTC")


@pytest.fixture
def visit(new_page, sign_in):
    def visit(user, game, screen="phone", **options):
        page = sign_in(new_page(screen, **options), user)
        page.goto(f"/games/{game.pk}/")
        return page

    return visit


@pytest.mark.parametrize(
    ("motion", "states"), [("no-preference", [1, 2, 3, 4, "swept", 0]), ("reduce", [1, 0])]
)
def test_a_move_is_made_in_place_and_the_rest_land_one_at_a_time(
    visit, table, page_errors, motion, states
):
    game, users = table
    page = visit(users[1], game, reduced_motion=motion)
    page.evaluate(WATCH)
    page.get_by_role("radio", name="6-6").check()
    page.get_by_role("button", name="Play 6-6").click()
    expect(page.locator("#trick-1-2")).to_be_visible()
    assert page.evaluate("states") == states
    expect(page.locator("#move")).to_have_attribute("data-key", "1.2")
    assert page_errors == []


def test_a_moon_rises_before_the_result(visit, transactional_db, page_errors):
    users = [make_user(auto_play=False, time_zone="UTC") for _ in range(4)]
    game, _ = start_game(moon_round(plays=44), users=users, ending=Ending(rounds=1))
    page = visit(users[2], game, reduced_motion="no-preference")
    page.evaluate(WATCH)
    while seat := Seat.objects.filter(awaited_round__isnull=False).first():
        move(game, seat.user)
    expect(page.locator(".podium")).to_be_visible(timeout=40_000)
    assert "moon" in page.evaluate("states")
    page.get_by_role("button", name="Copy these lines").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page_errors == []


@pytest.mark.parametrize("has_script", [True, False])
def test_next_game_is_nowhere_near_the_play_button(visit, transactional_db, has_script):
    game, users = start_game(rigged_round("6-0", "6-1 6-5", "6-2 6-6"), time_zone="UTC")
    start_game(users=users)
    page = visit(users[1], game, "narrow", java_script_enabled=has_script)
    page.get_by_role("radio", name="6-5").check()
    page.locator("#move button").click()
    onward = page.get_by_role("link", name="Next game").bounding_box()
    assert 0 < onward["y"] + onward["height"] <= page.locator(".felt").bounding_box()["y"]


def test_people_see_each_other_and_hear_each_other_at_their_seats(visit, table, check_page):
    game, users = table
    first, second = (visit(user, game) for user in users[:2])
    light = first.locator("[data-seat='1'] .here")
    expect(light).to_be_visible()
    chat.say(game.pk, users[1], "Thinking")
    expect(first.locator(".bubble[data-speaker='1']")).to_have_text("Thinking")
    first.locator(".bubble").click()
    expect(first.get_by_role("log")).to_contain_text("Thinking")
    check_page(first)
    second.get_by_role("switch", name="Show that I’m here").click()
    expect(light).to_be_hidden()


def test_a_turn_chimes_only_once_sound_is_on(visit, transactional_db):
    game, users = start_game(rigged_round("6-0", "6-1 6-5", "6-2 6-6"), time_zone="UTC")
    loud, quiet = (visit(users[2], game) for _ in range(2))
    loud.get_by_role("switch", name="Sound").click()
    expect(loud.get_by_role("switch", name="Sound")).to_be_checked()
    quiet.locator("h1").click()
    for page in (loud, quiet):
        page.evaluate("notes = 0; OscillatorNode.prototype.stop = () => notes++; undefined")
    move(game, users[1], "6-1")
    for page in (loud, quiet):
        expect(page.locator("#move")).to_be_visible()
    assert loud.evaluate("notes") > quiet.evaluate("notes") == 0


def test_a_live_sitting_counts_down(visit, table):
    game, users = table
    Game.objects.update(turn_limit=timedelta(minutes=2))
    move(game, users[1], "6-6")
    expect(visit(users[1], game).get_by_role("timer")).to_contain_text("1:")
