from playwright.sync_api import expect

from games.services.thinking import think_next
from tests.blunders import SEAT, after_the_blunder


def test_a_review_is_asked_for_at_the_table_and_leads_into_the_replay(
    new_page, sign_in, check_page
):
    game, users = after_the_blunder(time_zone="UTC")
    page = sign_in(new_page("narrow"), users[SEAT])
    page.goto(f"/games/{game.pk}/?since=1.48")
    page.locator("#ask-review button").click()
    expect(page.get_by_text("Starting…")).to_be_visible()
    think_next()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "1")
    check_page(page)
    while think_next():
        pass
    expect(page.locator(".finding").first).to_contain_text("You played 9-7.")
    check_page(page)
    page.get_by_role("link", name="See it in the replay").first.click()
    expect(page.locator("#replay-verdict")).to_contain_text("would have saved about")
    check_page(page)
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#replay-verdict")).to_be_empty()
