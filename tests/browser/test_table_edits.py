"""What a player has ticked or typed survives updates, other devices and a bad connection."""

import pytest
from playwright.sync_api import expect

from games.models import ChatMessage, Game
from games.services import absence, chat, host_options, lobby, own_seat
from tests.helpers import make_user, move, rigged_round, start_game, state_of
from tests.servers import wait_until

expect.set_options(timeout=15_000)


@pytest.fixture
def table(transactional_db):
    """Player 2 is to follow 6-0, and Player 3 comes next."""
    state = rigged_round("6-0", "6-1 6-5", "6-2 6-6 9-7 8-7 5-0", "6-3 6-4")
    return start_game(state, auto_play=False, time_zone="UTC")


@pytest.fixture
def visit(new_page, sign_in):
    def visit(user, game, query=""):
        page = sign_in(new_page(), user)
        page.goto(f"/games/{game.pk}/{query}")
        return page

    return visit


def poll_now(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def ticked(page):
    return page.locator("#move :checked").evaluate_all("all => all.map(each => each.value)")


@pytest.mark.parametrize("place", ["table", "watcher", "waiting room"])
def test_a_failed_poll_says_so_until_one_succeeds(phone, sign_in, table, place):
    game, users = table
    host_options.share_watch_link(game.pk, users[0])
    waiting = lobby.create_game(users[0], lobby.GameOptions("Friday", 4))
    addresses = {
        "table": f"/games/{game.pk}/",
        "watcher": f"/watch/{Game.objects.get(pk=game.pk).watch_token}/",
        "waiting room": f"/games/{waiting}/",
    }
    sign_in(phone, users[0]).goto(addresses[place])
    phone.route("**/poll/**", lambda route: route.fulfill(status=502))
    expect(phone.locator("#connection")).to_contain_text("may be out of date")
    phone.unroute("**/poll/**")
    poll_now(phone)
    expect(phone.locator("#connection")).to_be_empty()


def test_a_move_made_offline_stays_ticked_and_can_be_sent_again(visit, table):
    game, users = table
    page = visit(users[1], game)
    page.get_by_role("radio", name="6-5").check()
    page.context.set_offline(True)
    page.get_by_role("button", name="Play 6-5").click()
    expect(page.locator("#connection")).to_contain_text("may not have been sent")
    page.context.set_offline(False)
    page.get_by_role("button", name="Play 6-5").click()
    expect(page.locator("#move")).to_have_count(0)
    expect(page.locator("#connection")).to_be_empty()
    assert state_of(game).play_count == 2


def test_any_other_form_is_held_back_offline(phone, sign_in, transactional_db):
    sign_in(phone, make_user(time_zone="UTC")).goto("/settings/")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Save").first.click()
    expect(phone.locator("#connection")).to_contain_text("may not have been sent")
    assert phone.url.endswith("/settings/")


def test_a_corrected_pass_outlasts_an_update_and_a_pause(visit, transactional_db):
    game, users = start_game(time_zone="UTC")
    page = visit(users[1], game)
    tiles = page.locator("#move [name=domino]")
    for place in (0, 1):
        tiles.nth(place).check()
    page.locator("#move button").click()
    expect(page.locator("#messages .error")).to_be_visible()
    tiles.nth(5).check()
    chosen = ticked(page)

    move(game, users[2])
    poll_now(page)
    expect(page.locator(".plate.passed")).to_have_count(1)
    assert ticked(page) == chosen

    for change, forms in ((absence.pause, 0), (absence.resume, 1)):
        change(game.pk, users[0])
        poll_now(page)
        expect(page.locator("#move")).to_have_count(forms)
    assert ticked(page) == chosen
    assert len(chosen) == 3


def test_a_plan_reaches_another_device_which_then_builds_on_it(visit, table):
    game, users = table
    first, second = (visit(users[2], game, "") for _ in range(2))
    second.get_by_label("For this trick").check()
    first.locator("#plan-5-0").click()
    expect(second.locator("#plan-5-0")).to_contain_text("lead 1")
    second.locator("#plan-6-6").click()
    expect(first.locator("#plan-6-6")).to_contain_text("next")
    expect(first.locator("#plan-5-0")).to_contain_text("lead 1")


def test_notes_saved_elsewhere_show_beside_what_is_typed(visit, table):
    game, users = table
    page = visit(users[0], game, "?open=notes")
    page.locator("#notes-text").fill("Typed here")
    own_seat.save_notes(game.pk, users[0], "Saved there")
    page.get_by_role("button", name="Save notes").click()
    expect(page.locator("#notes-saved")).to_contain_text("Saved there")
    expect(page.locator("#notes-text")).to_have_value("Typed here")
    assert game.seats.get(user=users[0]).notes == "Saved there"


@pytest.mark.parametrize("reloads", [True, False])
def test_drafts_dont_show_to_the_next_person_on_the_tab(visit, sign_in, table, reloads):
    game, users = table
    page = visit(users[0], game, "?open=chat,notes")
    page.locator("#notes-text").fill("I hold the big sister")
    page.get_by_label("Your message").fill("Not sent")
    sign_in(page, users[1])
    if reloads:
        page.reload()
    else:
        chat.say(game.pk, users[2], "Hello")
    expect(page.locator("#move")).to_be_visible()
    page.goto(f"/games/{game.pk}/?open=chat,notes")
    expect(page.locator("#notes-text")).to_have_value("")
    expect(page.get_by_label("Your message")).to_have_value("")
    assert "sister" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_on_a_slow_link_sent_text_leaves_the_box_and_returns_if_it_fails(visit, table):
    game, users = table
    page, held = visit(users[0], game, "?open=chat"), []
    page.route("**/table/chat/?*", lambda route: held.append(route))
    box = page.get_by_label("Your message")
    box.fill("First")
    box.press("Enter")
    expect(box).to_have_value("")
    expect(page.locator(".line.sending")).to_contain_text("First")
    box.fill("and more")
    wait_until(lambda: held or page.wait_for_timeout(20))
    held[0].abort()
    expect(box).to_have_value("First and more")
    expect(page.locator(".line.sending")).to_have_count(0)


def test_a_long_chat_opens_at_its_first_unread_line_and_goes_further_back(visit, table):
    game, users = table
    ChatMessage.objects.bulk_create(
        ChatMessage(game=game, number=number, author=users[1], text=f"Line {number}")
        for number in range(1, 101)
    )
    Game.objects.update(chat_count=100)
    chat.mark_chat_read(game.pk, users[0], 20)
    page = visit(users[0], game)
    page.locator("#heading [data-opens=chat]").click()
    expect(page.locator("#line-21")).to_be_in_viewport()

    def read():
        return game.seats.get(user=users[0]).chat_read

    wait_until(lambda: read() > 20 or page.wait_for_timeout(50))
    assert read() < 35
    page.get_by_role("link", name="Show earlier messages").click()
    expect(page.locator("#chat-log .line")).to_have_count(100)
