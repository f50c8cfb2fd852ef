"""From an invitation to a first move, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Hand
from games.services import invitations, lobby
from tests.accounts.support import code_in, send_account_mail, use_mail_server
from tests.helpers import deliver_notices, make_user
from tests.servers import wait_until

ADDRESS = "sam@example.test"


@pytest.fixture
def mail_server(settings, smtp_server, live_server):
    settings.SITE_URL, settings.REPLY_ADDRESS = live_server.url, "play@example.test"
    return use_mail_server(settings, smtp_server)


def open_mail(page, mail_server, number):
    deliver_notices()
    page.goto("about:blank")
    page.set_content(mail_server.wait_for(ADDRESS, number).get_body(["html"]).get_content())


def invite_to_table(*others):
    host = make_user("North")
    game_id = lobby.create_game(host, lobby.GameOptions())
    invitations.invite(game_id, host, invitations.NamedAddress(ADDRESS, "Sam"))
    game = host.seats.get().game
    for name in others:
        lobby.join(game.join_token, make_user(name))
    return game


@pytest.mark.parametrize("is_last_to_join", [True, False])
def test_the_taps_from_invitation_to_first_move(phone, check_page, mail_server, is_last_to_join):
    taps = []

    def tap(role, name):
        target = phone.get_by_role(role, name=name)
        if role == "button":
            expect(target).to_be_in_viewport()
        target.tap()
        taps.append(name)

    game = invite_to_table("East", *(["West"] if is_last_to_join else []))
    open_mail(phone, mail_server, 1)
    tap("link", "Take your seat")
    expect(phone.get_by_label("Your name")).to_have_value("Sam")
    check_page(phone)
    tap("button", "Take my seat")
    expect(phone.get_by_role("link", name="Settings")).to_be_visible()
    if not is_last_to_join:
        phone.goto("about:blank")
        lobby.join(game.join_token, make_user("West"))
        # So that the turn mail isn't held for the night, whenever this runs.
        User.objects.update(quiet_start=None, quiet_end=None)
        open_mail(phone, mail_server, 2)
        tap("link", "Choose your pass")

    expect(phone.locator("input[name=domino]").first).to_be_enabled()
    check_page(phone)
    tap("button", re.compile(r"^Pass \d-\d"))

    assert wait_until(Hand.objects.exclude(passed="").exists, timeout=10)
    assert len(taps) == (3 if is_last_to_join else 4)


def test_a_mails_link_to_the_table_offers_a_code_in_one_tap(phone, check_page, mail_server):
    game = invite_to_table("East", "West")
    lobby.join(game.join_token, make_user("Sam", email=ADDRESS))
    open_mail(phone, mail_server, 1)
    phone.get_by_role("link", name="Open the table").tap()
    expect(phone.get_by_text("You need no password")).to_be_visible()
    check_page(phone)

    phone.get_by_role("button", name="Mail me a code", exact=True).tap()
    expect(phone.get_by_text("sending it now")).to_be_visible()
    send_account_mail()
    expect(phone.get_by_text("has been sent")).to_be_visible()
    check_page(phone)
    phone.get_by_label("Code").fill(code_in(mail_server.wait_for(ADDRESS, 2)))
    phone.get_by_role("button", name="Continue").tap()

    expect(phone.locator("#move")).to_be_attached()
