"""A player's evening in Firefox, and in WebKit, the engine of every browser on an iPhone."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from games.services import chat
from tests.helpers import PASSWORD, awaited_users, move, start_game, state_of
from tests.servers import HOST, Process, find_program, free_port, wait_until

NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(find_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    port = free_port()
    command = [find_program("xvfb-run"), "-a", "-s", "-screen 0 1280x1024x24"]
    command += [find_program("dbus-run-session"), find_program("WebKitWebDriver"), f"--port={port}"]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find_program("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-*"))
    options.add_argument("--automation")
    with (
        Process(command, port=port),
        webdriver.Remote(f"http://{HOST}:{port}", options=options) as driver,
    ):
        yield driver


class Page:
    """Waits for what it is asked about, since the table redraws itself."""

    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 60, 0.1, [StaleElementReferenceException]).until

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda _: self.all(selector), f"Nothing is {selector}")[0]

    def tap(self, selector):
        centre = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.driver.execute_script(centre, self.find(selector))
        self.until(lambda _: self.find(selector).click() is None)

    def expect_text(self, selector, words):
        self.until(lambda _: words in self.find(selector).text, f"No {words!r} in {selector}")


@pytest.fixture(params=[firefox, webkit], ids=["firefox", "webkit"])
def page(request, live_server, transactional_db):
    with request.param() as driver:
        driver.set_window_size(500, 950)
        yield Page(driver)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
def test_sign_in_pass_plan_play_and_chat(page, live_server):
    game, (me, *others) = start_game(auto_play=False, time_zone="UTC")

    page.driver.get(f"{live_server.url}/games/{game.pk}/?open=plan,chat")
    page.find("[name=login]").send_keys(me.email)
    page.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
    page.find("#move")
    page.until(lambda driver: driver.execute_script("return document.readyState") == "complete")
    page.driver.execute_script(NOTE_ERRORS)
    assert page.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")

    passed = [box.get_attribute("value") for box in page.all("#move [name=domino]")[-3:]]
    for domino in passed:
        page.tap(f"#move [value='{domino}']")
    page.tap("#move .commit button")
    wait_until(lambda: state_of(game).passes[0], "the pass")
    assert set(map(str, state_of(game).passes[0])) == set(passed)

    for other in others:
        move(game, other)
    while me not in awaited_users(game):
        move(game, awaited_users(game)[0])
    played = page.find("#move [type=radio]:enabled").get_attribute("value")
    page.tap(f"#move [value='{played}']")
    page.tap("#move .commit button")
    wait_until(lambda: played in [str(play.domino) for play in state_of(game).plays], "the play")

    page.tap("#plan-form label:has([value=slough])")
    kept = page.find("#plan-form .hand button:enabled").get_attribute("id").removeprefix("plan-")
    page.tap(f"#plan-{kept}")
    page.expect_text("#plan-read-back", kept)

    page.find("#chat-text").send_keys("Well played", Keys.ENTER)
    page.expect_text("#chat-log [data-number].line", "Well played")
    chat.say(game.pk, others[0], "Thank you")
    page.expect_text("#chat-log", "Thank you")

    # A page that had fallen back on plain forms would have been reloaded, and have no list.
    assert page.driver.execute_script("return window.errors") == []
