from django.urls import reverse
from playwright.sync_api import expect

from games.models import Club
from tests.clubs import end_deal, end_game, people
from tests.helpers import start_game


def test_a_finished_table_becomes_a_club_with_standings(new_page, sign_in, check_page):
    game, users = start_game(users=people(4))
    end_game(game)
    page = sign_in(new_page("narrow"), users[0])
    page.goto(reverse("game", args=[game.pk]))
    page.get_by_role("button", name="Make this table a club").click()
    page.get_by_role("link", name="Name and options").click()
    page.get_by_label("Games in a season").fill("1")
    check_page(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Deal now").click()
    expect(page.locator("#outlook li")).to_have_count(1)
    end_deal(Club.objects.get())
    page.get_by_role("button", name="Sit out").click()
    expect(page.locator("#champions")).to_contain_text("Ann")
    check_page(page)
    for table in page.locator(".scroll").all():
        assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
