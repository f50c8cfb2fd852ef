import json
import re

import pytest
from playwright.sync_api import expect

from tests.games.notifications.test_push import Device
from tests.helpers import make_user, start_game, state_of
from tests.mailboxes import game_at_a_play, html_of, move_link, only_mail
from tests.servers import wait_until


@pytest.fixture(autouse=True)
def _links_lead_here(settings, live_server):
    settings.SITE_URL = live_server.url


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_tapping_a_domino_in_a_mail_plays_it(new_page, check_page, scheme):
    game, _ = game_at_a_play()
    page = new_page("narrow", color_scheme=scheme)
    page.set_content(html_of(only_mail()))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="Play 6-4").click()
    check_page(page)
    page.get_by_role("link", name="Choose another").click()
    check_page(page)
    page.locator("label:has([value='6-1'])").click()
    page.context.clear_cookies()
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("heading")).to_have_text("6-1 is played.")
    check_page(page)
    assert str(state_of(game).plays[-1].domino) == "6-1"
    page.get_by_role("link", name="Go to the table").click()
    expect(page).to_have_url(re.compile("/accounts/login/"))


def test_passing_from_a_mail(page, check_page):
    game, users = start_game(players=3)
    message = only_mail(users[0])
    page.goto(move_link(message))
    check_page(page)
    for label in page.locator(".picks label").all()[:4]:
        label.click()
    page.get_by_role("button", name="Pass these 4").click()
    expect(page.get_by_role("heading")).to_have_text("Your pass is in.")
    check_page(page)
    assert state_of(game).passes[0] == state_of(game).deal[0][:4]
    for link in (message.extra_headers["List-Unsubscribe"].strip("<>"), "/move/cut-short/"):
        page.goto(link)
        check_page(page)


def test_one_tick_gives_quiet_hours(page, sign_in, check_page):
    user = make_user(mail_stopped="bounce")
    sign_in(page, user).goto("/settings/mail/")
    expect(page.get_by_label("Until")).to_be_hidden()
    page.get_by_label("Keep quiet hours").check()
    page.get_by_label("One daily digest").check()
    check_page(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("are saved")).to_be_visible()
    user.refresh_from_db()
    assert (user.quiet_hours.length.seconds, user.turn_mail) == (10 * 3600, "digest")


def test_push_is_turned_on_and_off(new_page, sign_in, check_page):
    """The service worker is real. Subscribing is not, as that would call the browser's maker."""
    user, device = make_user(), Device()
    page = sign_in(new_page(permissions=["notifications"]), user)
    page.add_init_script(
        f"const made = {json.dumps({'endpoint': device.endpoint, 'keys': device.keys})};"
        """
        const unsubscribe = async () => localStorage.clear();
        const subscription = { ...made, toJSON: () => made, unsubscribe };
        PushManager.prototype.getSubscription = async () => localStorage.key(0) && subscription;
        PushManager.prototype.subscribe = async () => (localStorage.on = 1) && subscription;
        """
    )
    page.goto("/settings/mail/")
    for press, then, has_push in (("Turn on", "Turn off", True), ("Turn off", "Turn on", False)):
        page.get_by_role("button", name=press).click()
        expect(page.get_by_role("button", name=then)).to_be_visible()
        user.refresh_from_db()
        assert user.has_push == has_push
    check_page(page)


def test_a_newer_push_is_shown_afresh_and_closes_the_games_last(new_page):
    page = new_page(permissions=["notifications"])
    page.goto("/rules/")
    with page.context.expect_event("serviceworker") as started:
        page.evaluate("navigator.serviceWorker.register('/sw.js').then(() => {})")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    for title, url in (("Old", "/games/1/"), ("Other", "/games/2/"), ("New", "/games/1/")):
        started.value.evaluate("show", {"title": title, "body": "", "url": url})
    shown = "registration.getNotifications().then(all => all.map(n => n.title + n.tag).sort())"
    wait_until(lambda: started.value.evaluate(shown) == ["New", "Other"], timeout=10)
