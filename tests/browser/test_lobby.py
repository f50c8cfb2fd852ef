import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.engine.scoring import Ending
from games.models import Game
from games.services import absence, host_options, invitations, lobby
from tests.accounts.support import code_in, use_mail_server
from tests.helpers import (
    PASSWORD,
    awaited_users,
    deliver_notices,
    make_user,
    random_round,
    start_game,
    state_of,
)

LONG_NAME = "W" * 30


@pytest.fixture(autouse=True)
def _links_lead_here(settings, live_server):
    settings.SITE_URL = live_server.url


def press(page, name):
    page.get_by_role("button", name=name).click()


def sign_up(page, name, mail_server=None):
    address = f"{name.lower()}@example.test"
    earlier = len(mail_server.sent_to(address)) if mail_server else 0
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Email address").fill(address)
    page.get_by_label("Choose a password").fill(PASSWORD)
    press(page, "Sign up")
    if mail_server:
        page.get_by_label("Code").fill(code_in(mail_server.wait_for(address, earlier + 1)))
        press(page, "Continue")


def make_move(page, game):
    state = state_of(game)
    page.reload()
    for index in range(state.size.pass_count if state.is_passing else 1):
        page.locator("#move input[name=domino]:enabled").nth(index).check(force=True)
    with page.expect_response(
        lambda response: (
            response.request.method == "POST"
            and response.url.split("?")[0].endswith(f"/games/{game.pk}/")
        )
    ):
        page.locator("#move button.primary").click()


def test_three_friends_sign_up_join_and_play(new_page, settings, smtp_server):
    mail_server = use_mail_server(settings, smtp_server)
    pages = {
        "North": new_page("desktop"),
        "East": new_page("phone"),
        "South": new_page("phone", java_script_enabled=False),
    }
    north, east, south = pages.values()
    north.goto("/")
    north.get_by_role("link", name="Start a game").click()
    sign_up(north, "North", mail_server)
    north.get_by_label("3", exact=True).check()
    north.get_by_label("One round").check()
    north.get_by_role("button", name="Create the game").dblclick()
    north.get_by_label("Email addresses").fill("South <sou")

    east.goto(north.get_by_label("Anyone with this link").input_value())
    east.get_by_label("Your name").fill("East")
    east.get_by_label("Email address").fill("east@example.test")
    press(east, "Mail me a code to join")
    east.get_by_label("Code").fill(code_in(mail_server.wait_for("east@example.test")))
    press(east, "Continue")
    expect(east.locator("#seats")).to_contain_text("North")
    expect(north.locator("#seats")).to_contain_text("East", timeout=20_000)
    north.keyboard.type("th@example.test>")
    press(north, "Send invitations")
    expect(north.get_by_role("button", name="Withdraw")).to_be_visible()

    deliver_notices()
    south.set_content(mail_server.wait_for("south@example.test").get_body(["html"]).get_content())
    south.get_by_role("link", name="Take your seat").click()
    press(south, "Take my seat")
    for page in pages.values():
        expect(page.locator("#move")).to_be_attached(timeout=20_000)

    game = Game.objects.get()
    while len(state_of(game).tricks) < 2:
        make_move(pages[awaited_users(game)[0].name], game)
    east.goto(reverse("round", args=[game.pk, 1]))
    expect(east.get_by_role("heading", name="Trick 2", exact=True)).to_be_visible()


def test_a_newcomer_is_playing_one_tap_after_signing_up(phone, check_page):
    phone.goto("/accounts/signup/")
    sign_up(phone, "North")
    expect(phone.get_by_role("button", name="Play a practice round")).to_be_in_viewport()
    check_page(phone)

    press(phone, "Play a practice round")

    expect(phone.locator("#move")).to_be_attached()


def test_the_new_game_form_follows_the_table_size_without_a_script(new_page, sign_in):
    page = sign_in(new_page(java_script_enabled=False), make_user())
    page.goto("/games/new/")
    expect(page.get_by_label("Seat 6")).to_be_hidden()

    page.get_by_label("6", exact=True).check()
    page.get_by_label("Seat 6").select_option("hard")
    expect(page.locator(".estimate:visible")).to_contain_text(["for 6 people"] * 3)
    page.get_by_text("Other endings").click()
    page.get_by_label("Another target").check()
    page.get_by_label("Ends when someone reaches").fill("40")
    press(page, "Create the game")

    expect(page.get_by_text("To 40 points")).to_be_visible()
    expect(page.get_by_text("Free seat")).to_have_count(4)


def test_the_link_is_copied_in_one_tap(new_page, sign_in, live_server):
    host = make_user(time_zone="UTC")
    game = Game.objects.get(pk=lobby.create_game(host, lobby.GameOptions()))
    page = sign_in(new_page(permissions=["clipboard-read", "clipboard-write"]), host)
    page.goto(reverse("game", args=[game.pk]))

    press(page, "Copy")

    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{live_server.url}/join/{game.join_token}/"


@pytest.mark.parametrize(("screen", "scheme"), [("narrow", "light"), ("desktop", "dark")])
def test_every_page_is_accessible_and_fits(new_page, sign_in, check_page, screen, scheme):
    users = [make_user(LONG_NAME, time_zone="UTC") for _ in range(6)]
    me = users[0]
    start_game(random_round(6), users=users, ending=Ending(rounds=1))
    game, _ = start_game(players=6, users=users)
    absence.leave_seat(game.pk, users[5], "south@example.test")
    absence.agree_to_end(game.pk, users[1])
    absence.pause(game.pk, me)
    host_options.share_watch_link(game.pk, me)
    vacated = game.seats.get(user=None)
    room, theirs, cancelled = (
        Game.objects.get(pk=lobby.create_game(host, lobby.GameOptions("W" * 60), ["easy"]))
        for host in (me, users[1], me)
    )
    lobby.join(room.join_token, users[2])
    lobby.cancel(cancelled.pk, me)
    invitations.invite(room.pk, me, "w" * 60 + "@example.test")
    invitations.invite(theirs.pk, users[1], me)
    start_game(users=users[:4])
    token = theirs.invitations.get().token
    in_play = ("game_options", "go_away", "leave_seat", "ask_to_end", "set_webhook")
    routes = [
        ("home",),
        ("new_game",),
        *[(name, room.pk) for name in ("game", "lobby_start", "lobby_cancel", "lobby_leave")],
        ("lobby_remove", room.pk, room.seats.last().pk),
        ("game", cancelled.pk),
        *[("join", each) for each in (token, "nothing")],
        ("decline", token),
        *[(name, game.pk) for name in (*in_play, "revoke_watch_link", "remove_webhook")],
        ("offer_seat", game.pk, vacated.pk),
    ]
    page = new_page(screen, color_scheme=scheme)
    for each in (vacated.offer_token, cancelled.join_token):
        page.goto(reverse("join", args=[each]))
        check_page(page)

    sign_in(page, me)
    for name, *args in routes:
        page.goto(reverse(name, args=args))
        check_page(page)
