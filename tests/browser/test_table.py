"""How the table looks and handles."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from games.engine.scoring import Ending
from games.models import Game, Seat
from games.services import absence, chat, host_options
from tests.helpers import (
    awaited_users,
    dealt_round,
    make_user,
    move,
    random_round,
    run_computers,
    start_game,
    state_of,
)

EVERYTHING = "?open=plan,memory,chat,notes"


@pytest.fixture
def visit(sign_in):
    def visit(page, user, game, query=""):
        sign_in(page, user).goto(f"/games/{game.pk}/{query}")
        return page

    return visit


def long_names(count):
    return [make_user(f"{'W' * 28} {number}", time_zone="UTC") for number in range(count)]


def boxes(page, selector):
    script = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    return page.locator(selector).evaluate_all(script)


@pytest.mark.parametrize(
    ("players", "plays"), [(3, None), (6, None), (3, 2), (4, 3), (5, 4), (6, 5)]
)
def test_a_full_hand_and_flower_fit_a_phone(new_page, visit, players, plays):
    state = random_round(players, plays=plays) if plays else dealt_round(players)
    game, _ = start_game(state, auto_play=False)
    user = awaited_users(game)[0]

    narrow = visit(new_page("narrow"), user, game)
    assert narrow.evaluate("document.documentElement.scrollWidth") <= 360
    targets = boxes(narrow, "#move [name=domino]")
    assert len(targets) == state.size.hand_size
    assert min(min(box["width"], box["height"]) for box in targets) >= 44
    assert all(0 <= box["left"] < box["right"] <= 360 for box in boxes(narrow, "#tabletop .plate"))
    assert boxes(narrow, "#move .commit button")[0]["bottom"] <= 740
    assert len({box["top"] for box in boxes(narrow, ".brand, .masthead nav a")}) == 1

    phone = visit(new_page("phone"), user, game)
    in_view = boxes(phone, "#tabletop .petal, #move .domino, #move button")
    assert all(0 <= box["top"] < box["bottom"] <= 844 for box in in_view)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_long_names_get_room_and_cover_nothing(new_page, visit, players):
    state = random_round(players, plays=players - 1)
    game, users = start_game(state, users=long_names(players))
    page = visit(new_page("narrow"), users[0], game, EVERYTHING)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    plates = boxes(page, "#tabletop li:not(.at-0) .plate")
    assert min(box["width"] for box in plates) >= (100 if players == 6 else 80)
    for one, other in combinations([*plates, *boxes(page, ".corners > span")], 2):
        is_beside = one["right"] <= other["left"] or other["right"] <= one["left"]
        assert is_beside or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]


def test_each_petal_points_its_suit_end_at_its_player(phone, visit):
    game, _ = start_game(random_round(6, plays=5), auto_play=False)
    visit(phone, awaited_users(game)[0], game)

    def middle(box):
        return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    played = "#tabletop li:has(.domino)"
    plates = boxes(phone, f"{played} .plate")
    suits = boxes(phone, f"{played} g:first-of-type")
    bars = boxes(phone, f"{played} .bar")
    assert len(plates) == 5
    for plate, suit, bar in zip(plates, suits, bars, strict=True):
        assert abs(middle(suit) - middle(plate)) < abs(middle(bar) - middle(plate))
    assert boxes(phone, ".plate:has-text('You')")[0]["y"] > max(box["y"] for box in plates)


@pytest.mark.parametrize("colours", ["light", "dark"])
@pytest.mark.parametrize("screen", ["narrow", "desktop"])
def test_a_busy_table_is_accessible(new_page, visit, check_page, screen, colours):
    users = long_names(6)
    game, _ = start_game(random_round(6), random_round(6, plays=20, number=2), users=users)
    Seat.objects.update(seen_round=1, seen_plays=40)
    chat.say(game.pk, users[0], "W" * 200)
    absence.agree_to_end(game.pk, users[0])
    mover = awaited_users(game)[0]
    user = mover if colours == "light" else users[(users.index(mover) + 1) % 6]
    page = visit(new_page(screen, color_scheme=colours), user, game, EVERYTHING)
    page.locator("#plan-form").get_by_text("To slough").click()
    check_page(page)


def test_the_pass_the_watchers_page_and_the_result_are_accessible(page, visit, check_page):
    game, users = start_game(bots=3, time_zone="UTC")
    Game.objects.update(is_practice=True)
    check_page(visit(page, users[0], game))
    host_options.share_watch_link(game.pk, users[0])
    page.goto(f"/watch/{Game.objects.get().watch_token}/")
    check_page(page)
    ended, _ = start_game(random_round(), ending=Ending(rounds=1), users=users)
    check_page(visit(page, users[0], ended))


@pytest.mark.parametrize(("screen", "colours"), [("narrow", "dark"), ("desktop", "light")])
def test_the_front_rules_and_error_pages_are_accessible(new_page, check_page, screen, colours):
    page = new_page(screen, color_scheme=colours)
    for path in ("/", "/rules/", "/nowhere/"):
        page.goto(path)
        check_page(page)


def test_numerals_replace_pips_for_those_who_ask(new_page, visit):
    game, users = start_game(
        users=[make_user(numerals=True), make_user(), make_user(), make_user()]
    )
    for user, shows_numerals in zip(users[:2], (True, False), strict=True):
        first = visit(new_page(), user, game).locator("#move .domino g").first
        assert first.locator("text").is_visible() == shows_numerals
        assert first.locator("path").is_visible() != shows_numerals


def test_a_pass_and_a_play_by_keyboard(desktop, visit):
    game, users = start_game(auto_play=False)
    visit(desktop, users[0], game).locator("#move [name=domino]").first.focus()
    for key in ("Space", "Tab", "Space", "Tab", "Space", "Enter"):
        desktop.keyboard.press(key)
    expect(desktop.locator("#change-pass")).to_be_visible()
    assert state_of(game).passes[0] == state_of(game).deal[0][:3]

    while (awaited := awaited_users(game)[0]) != users[0]:
        move(game, awaited)
    desktop.reload()
    choice = desktop.locator("#move [name=domino]:enabled").first
    tile = choice.input_value()
    choice.focus()
    desktop.keyboard.press("Space")
    desktop.keyboard.press("Tab")
    expect(desktop.get_by_role("button", name=f"Play {tile}")).to_be_focused()
    with desktop.expect_response(lambda response: response.request.redirected_from):
        desktop.keyboard.press("Enter")
    assert tile in [str(play.domino) for play in state_of(game).plays]


@pytest.mark.parametrize(("players", "has_script"), [(3, False), (6, True)])
def test_a_whole_round_by_tapping(
    new_page, visit, page_errors, quick_computers, players, has_script
):
    game, users = start_game(players=players, bots=players - 1, ending=Ending(rounds=1))
    page = visit(new_page("phone", java_script_enabled=has_script), users[0], game)
    while page.locator("#move").count():
        wanted = int(page.locator("#move").get_attribute("data-count") or 1)
        for choice in page.locator("#move [name=domino]:enabled").all()[:wanted]:
            choice.tap()
        if has_script:
            answered = page.locator("#move").element_handle()
            page.locator("#move button").tap()
            answered.wait_for_element_state("hidden")
        else:
            with page.expect_navigation():
                page.locator("#move button").tap()
        run_computers()
        if not has_script:
            page.reload()
        page.locator("#move, #result").wait_for()
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    assert page_errors == []


def test_a_learner_asks_for_a_hint_and_reads_it_without_scrolling(
    new_page, visit, check_page, quick_computers
):
    game, users = start_game(bots=3, time_zone="UTC")
    Game.objects.update(is_practice=True)
    page = visit(new_page("narrow"), users[0], game)
    ask = page.get_by_role("button", name="Get a hint")
    expect(ask).to_be_in_viewport(ratio=1)
    check_page(page)
    ask.click()
    expect(page.locator("#tip")).to_contain_text("Thinking…")
    run_computers()
    expect(page.locator("#tip")).to_contain_text("Try passing")
    expect(page.locator("#move button")).to_be_in_viewport(ratio=1)
