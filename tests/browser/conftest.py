"""A real Chromium against a live server.

`phone` and `desktop` are pages, `page` runs a test at both sizes, and `new_page` makes more, each
with its own cookies. Their addresses are relative to the server: `page.goto("/rules/")`.
Every page and mail is also searched for words that aren't marked for translation.
"""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True},
    "narrow": {"viewport": {"width": 360, "height": 740}, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, so it must not outlive a module of browser tests."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def page_errors():
    """Script errors, console errors and policy violations, from every page of the test."""
    return []


@pytest.fixture
def new_page(browser, live_server, transactional_db, page_errors, pseudo_language):
    """`new_page("phone", color_scheme="dark")`: the options are Playwright's, for a context."""
    contexts = []

    def note(message):
        # Chromium also logs a page's own status, and a refusal or a 404 can be what a test wants.
        is_status = message.location["url"] == message.page.url and "status of 4" in message.text
        if message.type == "error" and not is_status:
            page_errors.append(f"{message.text} ({message.location['url']})")

    def make(screen="phone", **options):
        defaults = {"base_url": live_server.url, "reduced_motion": "reduce", **SCREENS[screen]}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(15_000)
        contexts.append(context)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: page_errors.append(str(error)))
        return page

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def phone(new_page):
    return new_page("phone")


@pytest.fixture
def desktop(new_page):
    return new_page("desktop")


@pytest.fixture(params=["phone", "desktop"])
def page(request, new_page):
    return new_page(request.param)


@pytest.fixture
def sign_in(live_server):
    """`sign_in(page, user)` gives the page that user's session, without the form."""

    def sign_in(page, user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
        page.context.add_cookies([cookie])
        return page

    return sign_in


@pytest.fixture
def check_page(page_errors):
    """`check_page(page)` fails on an axe finding, a sideways scroll, or any error so far."""

    def check(page):
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "too wide"
        assert page_errors == []

    return check
