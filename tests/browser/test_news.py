"""What happened since the last look."""

import pytest
from playwright.sync_api import expect

from games.models import Seat
from tests.helpers import dealt_round, random_round, start_game
from tests.servers import wait_until


@pytest.mark.parametrize("way_back", ["browser", "link"])
def test_news_opens_at_its_start_and_outlasts_its_own_link(phone, sign_in, check_page, way_back):
    game, users = start_game(random_round(), dealt_round(number=2), time_zone="UTC")
    Seat.objects.update(seen_round=1, seen_plays=0)
    sign_in(phone, users[0]).goto(f"/games/{game.pk}/")
    phone.locator("#headline a").click()
    first_trick = phone.locator("#news").get_by_text("Trick 1", exact=True)
    expect(first_trick).to_be_in_viewport()
    check_page(phone)
    wait_until(lambda: game.seats.get(position=0).seen_round == 2 or phone.wait_for_timeout(50))

    phone.get_by_role("link", name="See every hand").click()
    phone.wait_for_url("**/rounds/1/")
    if way_back == "browser":
        phone.go_back()
    else:
        phone.goto(f"/games/{game.pk}/")
    expect(first_trick).to_be_visible()

    phone.reload()
    expect(phone.locator("#news")).to_have_count(0)
