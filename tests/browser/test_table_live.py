"""The table keeping itself up to date."""

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from games.services import chat, host_options
from tests.helpers import move, rigged_round, start_game, state_of
from tests.servers import wait_until

expect.set_options(timeout=15_000)


@pytest.fixture
def table(transactional_db):
    """Player 2 is to follow 6-0, and Player 3 comes next."""
    state = rigged_round("6-0", "6-1 6-5", "6-2 6-6 9-7 8-7 5-0", "6-3 6-4")
    return start_game(state, auto_play=False, time_zone="UTC")


def seat_of(game, user):
    return game.seats.get(user=user)


def test_an_update_keeps_ticks_focus_open_panels_and_typing(page, sign_in, page_errors):
    game, users = start_game(time_zone="UTC")
    sign_in(page, users[0]).goto(f"/games/{game.pk}/")
    page.locator("#move [name=domino]").nth(2).check()
    page.locator("#memory > summary").click()
    page.get_by_role("link", name="Chat", exact=True).click()
    message = page.get_by_label("Your message")
    message.press_sequentially("Half a tho")
    page.keyboard.press("ArrowLeft")

    move(game, users[1])
    chat.say(game.pk, users[2], "Good luck")
    expect(page.get_by_role("log")).to_contain_text("Good luck")

    page.keyboard.type("!")
    expect(message).to_have_value("Half a th!o")
    expect(page.locator(".plate.passed")).to_have_count(1)
    expect(page.locator("#move [name=domino]").nth(2)).to_be_checked()
    expect(page.locator("#move button")).to_have_text("Pass · 1 of 3 picked")
    expect(page.get_by_text("Points still out")).to_be_visible()

    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Half a th!o")
    expect(message).to_have_value("")
    expect(message).to_be_focused()
    wait_until(lambda: seat_of(game, users[0]).chat_read == 2 or page.wait_for_timeout(50))
    assert page_errors == []


def test_a_draft_outlives_the_page(phone, sign_in, table):
    game, users = table
    sign_in(phone, users[1]).goto(f"/games/{game.pk}/?open=chat")
    phone.get_by_label("Your message").fill("Take that")
    phone.reload()
    expect(phone.get_by_label("Your message")).to_have_value("Take that")


def test_a_turn_that_arrives_shows_in_the_title_and_takes_nothing_from_a_plan(
    phone, sign_in, table
):
    game, users = table
    sign_in(phone, users[2]).goto(f"/games/{game.pk}/")
    phone.get_by_label("For this trick").check()
    move(game, users[1], "6-1")
    expect(phone).to_have_title("● Your turn · Demo game · Unlucky 7s")
    expect(phone.locator("#move :checked")).to_have_count(0)
    assert state_of(game).play_count == 2
    wait_until(lambda: seat_of(game, users[2]).seen_plays == 2 or phone.wait_for_timeout(50))


def test_sloughs_go_in_the_order_tapped(page, sign_in, table):
    game, users = table
    sign_in(page, users[2]).goto(f"/games/{game.pk}/")
    page.get_by_label("To slough").check()
    for tile in ("5-0", "9-7", "8-7"):
        page.locator(f"#plan-{tile}").click()
    expect(page.locator("#plan-read-back")).to_contain_text("slough 5-0, then 9-7, then 8-7.")
    expect(page.locator("#plan-9-7")).to_contain_text("drop 2")
    page.get_by_role("button", name="Clear plan").click()
    expect(page.locator("#held [aria-pressed=true]")).to_have_count(0)


def test_polling_slows_when_idle_and_more_when_hidden(phone, sign_in, table):
    game, users = table
    phone.clock.install()
    sign_in(phone, users[0]).goto(f"/games/{game.pk}/")
    attention = f"import('{static('js/table/attention.js')}')"

    def delay(reasons="false"):
        return phone.evaluate(f"{attention}.then((module) => module.pollDelay({reasons}))")

    thinking, fresh = delay("true"), delay()
    assert delay("false, true") < 500
    phone.clock.fast_forward("10:00")
    idle = delay("true, true")
    phone.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    assert thinking < 500 < fresh < 5000 < idle < delay()


def test_a_message_sent_with_no_connection_is_kept(phone, sign_in, table):
    game, users = table
    sign_in(phone, users[0]).goto(f"/games/{game.pk}/?open=chat")
    phone.context.set_offline(True)
    phone.get_by_label("Your message").fill("In a tunnel")
    phone.get_by_role("button", name="Send").click()
    expect(phone.locator("#connection")).to_contain_text("didn’t answer")
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Send").click()
    expect(phone.get_by_role("log")).to_contain_text("In a tunnel")


def test_a_watcher_follows_along_until_the_link_is_revoked(phone, table):
    game, users = table
    host_options.share_watch_link(game.pk, users[0])
    game.refresh_from_db()
    phone.goto(f"/watch/{game.watch_token}/")
    move(game, users[1], "6-5")
    expect(phone.get_by_role("img", name="6-5")).to_be_visible()
    host_options.revoke_watch_link(game.pk, users[0])
    expect(phone.get_by_role("heading", name="Nothing on this table")).to_be_visible()
