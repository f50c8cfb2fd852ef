import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests.accounts.support import code_in, link_in, use_mail_server
from tests.helpers import PASSWORD, make_user
from tests.servers import wait_until

LOOKS = [("narrow", "dark"), ("desktop", "light")]


@pytest.fixture
def mail_server(settings, smtp_server, live_server):
    settings.SITE_URL = live_server.url
    return use_mail_server(settings, smtp_server)


def press(page, name):
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize(("screen", "scheme"), LOOKS)
def test_sign_up_and_both_ways_back_in(new_page, check_page, mail_server, screen, scheme):
    page = new_page(screen, color_scheme=scheme, timezone_id="Asia/Calcutta")
    address = "north@example.test"
    page.goto("/accounts/signup/")
    page.get_by_label("Your name").fill("North")
    page.get_by_label("Email address").fill(address)
    page.get_by_label("Choose a password").fill("short")
    press(page, "Sign up")
    expect(page.get_by_text("too short")).to_be_visible()
    check_page(page)
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").dblclick()
    page.get_by_label("Code").fill(code_in(mail_server.wait_for(address)))
    check_page(page)
    press(page, "Continue")
    expect(page.get_by_role("heading", name="Welcome, North")).to_be_visible()
    assert User.objects.get().time_zone in ("Asia/Calcutta", "Asia/Kolkata")

    page.goto("/accounts/logout/")
    check_page(page)
    press(page, "Sign out")
    page.get_by_role("link", name="Sign in").click()
    check_page(page)
    page.get_by_label("Email address").fill(address)
    check_page(page)
    press(page, "Mail me a code instead")
    page.get_by_label("Code").fill(code_in(mail_server.wait_for(address, 2)))
    press(page, "Continue")
    page.get_by_role("link", name="Settings").click()
    press(page, "Sign out")

    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("link", name="Forgot your password?").click()
    page.get_by_label("Email address").fill(address)
    check_page(page)
    press(page, "Mail me a link")
    expect(page.get_by_role("heading", name="Check your mail")).to_be_visible()
    check_page(page)
    page.goto(link_in(mail_server.wait_for(address, 3)))
    page.get_by_label("New password").fill("big-sister-9")
    page.get_by_label("The same again").fill("big-sister-9")
    check_page(page)
    press(page, "Save and sign in")
    expect(page.get_by_role("link", name="Settings")).to_be_visible()
    check_page(page)


@pytest.mark.parametrize(("screen", "scheme"), LOOKS)
def test_the_other_account_pages(
    new_page, sign_in, check_page, mail_server, settings, screen, scheme
):
    settings.INVITED_ONLY = True
    page = new_page(screen, color_scheme=scheme)
    for path in ("signup/", "inactive/", "password/reset/key/1-used/"):
        page.goto(f"/accounts/{path}")
        check_page(page)

    address = "a.very.long.address.with.no.place.to.break" * 2 + "@example.test"
    sign_in(page, make_user(email=address, verified=False, mail_stopped="bounce", time_zone="UTC"))
    for path in ("email/", "password/change/", "reauthenticate/", "reauthenticate/code/"):
        page.goto(f"/accounts/{path}")
        check_page(page)
    for path in ("/settings/", "/settings/delete/"):
        page.goto(path)
        check_page(page)


def test_an_account_with_no_zone_learns_it_from_the_browser(new_page, check_page):
    user = make_user()
    page = new_page(timezone_id="America/New_York")
    page.goto("/games/new/")
    page.get_by_label("Email address").fill(user.email)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")

    expect(page.locator("[data-zone-label]")).to_have_text("New York")
    assert User.objects.get().time_zone == "America/New_York"
    check_page(page)


def test_a_traveller_takes_the_devices_zone_in_one_tap(new_page, sign_in):
    page = sign_in(new_page(timezone_id="Asia/Tokyo"), make_user(time_zone="Europe/Lisbon"))
    page.goto("/settings/")

    press(page, "Use this device’s: Tokyo")
    press(page, "Save")

    assert wait_until(lambda: User.objects.get().time_zone == "Asia/Tokyo", timeout=10)
