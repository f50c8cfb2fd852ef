import pytest
from playwright.sync_api import expect

from games.engine.scoring import Ending
from tests.helpers import make_user, random_round, start_game


@pytest.mark.parametrize(("screen", "scheme"), [("narrow", "dark"), ("desktop", "light")])
@pytest.mark.parametrize("players", [3, 6])
def test_every_page_is_accessible_and_fits(new_page, sign_in, check_page, screen, scheme, players):
    users = [make_user("W" * 30, time_zone="UTC") for _ in range(players)]
    start_game(random_round(players), users=users, ending=Ending(rounds=1))
    rounds = (random_round(players), random_round(players, number=2, plays=8))
    game, _ = start_game(*rounds, users=users)
    page = sign_in(new_page(screen, color_scheme=scheme), users[0])

    for path in ("scores/", "rounds/1/", "rounds/2/", f"rounds/1/replay/?step={players}"):
        page.goto(f"/games/{game.pk}/{path}")
        check_page(page)
    page.goto("/results/")
    check_page(page)


@pytest.mark.parametrize("has_script", [True, False])
def test_from_the_score_sheet_through_a_replay(new_page, sign_in, has_script):
    state = random_round()
    game, users = start_game(state, time_zone="UTC")
    page = sign_in(new_page(java_script_enabled=has_script), users[0])
    page.goto(f"/games/{game.pk}/scores/")
    page.get_by_role("link", name="Round 1").click()
    page.get_by_role("link", name="Replay it").click()
    words = page.get_by_role("status")

    page.get_by_role("link", name="Next").click()
    expect(words).to_contain_text("leads 6-0")
    page.get_by_role("link", name="Trick after").click()
    expect(words).to_contain_text(f"Player {state.tricks[0].best.seat + 1} takes it")
    expect(page.locator(".flower .domino")).to_have_count(4)
    expect(page.locator("#replay-hands .domino")).to_have_count(48)


def test_arrow_keys_step_the_replay_and_every_press_counts(desktop, sign_in, check_page):
    game, users = start_game(random_round(), time_zone="UTC")
    sign_in(desktop, users[0]).goto(f"/games/{game.pk}/rounds/1/replay/")
    desktop.get_by_role("link", name="Next").focus()

    for key in ["ArrowRight"] * 7 + ["ArrowLeft"]:
        desktop.keyboard.press(key)

    desktop.wait_for_url("**/?step=6")
    expect(desktop.get_by_role("link", name="Next")).to_be_focused()
    check_page(desktop)
