"""What a host and a newcomer are told, where they can see it."""

from playwright.sync_api import expect

from games.services import lobby
from tests.accounts.support import use_mail_server
from tests.helpers import deliver_notices, make_user, start_game


def test_an_invitation_is_followed_live(page, sign_in, check_page, settings, smtp_server):
    use_mail_server(settings, smtp_server).refusal = "550 5.1.1 No such user"
    host = make_user("North")
    game_id = lobby.create_game(host, lobby.GameOptions(seat_count=3))
    sign_in(page, host).goto(f"/games/{game_id}/")

    page.get_by_label("Email addresses").fill("south@example.test, west@example.test")
    page.get_by_role("button", name="Send invitations").click()
    expect(page.locator("#messages .notice")).to_be_in_viewport(ratio=1)
    deliver_notices()

    expect(page.get_by_text("Mail not delivered")).to_have_count(2, timeout=15_000)
    check_page(page)
    page.get_by_role("button", name="Send again").first.click()
    expect(page.get_by_text("Sending the mail")).to_be_visible()
    page.get_by_role("button", name="Add a computer").click()
    expect(page.get_by_text("too few for everyone invited")).to_be_visible()


def test_a_message_stays_in_view_when_a_page_opens_at_an_anchor(phone, sign_in):
    game, (host, *_) = start_game()
    sign_in(phone, host).goto(f"/games/{game.pk}/options/")

    button = phone.get_by_role("button", name="Turn off")
    button.evaluate("button => button.form.action += '#host'")
    button.click()

    expect(phone.locator("#messages .notice")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("heading", name="For the host")).to_be_in_viewport()


def test_quiet_hours_are_told_of_as_soon_as_the_zone_is_learnt(phone, sign_in, check_page):
    user = make_user(quiet_choice="")
    sign_in(phone, user).goto("/")
    expect(phone.locator("#quiet-hours")).to_be_visible()
    check_page(phone)

    phone.get_by_role("button", name="No quiet hours").click()

    expect(phone.get_by_text("You have no quiet hours")).to_be_visible()
    user.refresh_from_db()
    assert (bool(user.time_zone), user.quiet_start) == (True, None)
