"""Limits, old codes and forgotten passwords: each leaves a way on, and to the right place."""

import re
from html import unescape

import pytest
from django.core.cache import cache
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from tests.accounts.support import enter_code, enter_login_code, is_signed_in, link_in, sign_up
from tests.helpers import PASSWORD, make_user

pytestmark = pytest.mark.django_db

OLD, NEW = "north@example.test", "new@example.test"
REPLACED = "earlier ones no longer work"
ONWARD = "?next=%2Frules%2F"
NEW_PASSWORD = {"password1": "big-sister-9", "password2": "big-sister-9"}


def test_a_new_code_too_soon_leaves_the_first_one_working(client, mail_server):
    sign_up(client)

    page = client.post("/accounts/confirm-email/", {"action": "resend"}, follow=True)

    assertContains(page, "Wait ten seconds")
    assertNotContains(page, REPLACED)
    assertContains(page, 'name="code"')
    enter_code(client, mail_server.wait_for(OLD))
    assert is_signed_in(client)


@pytest.mark.parametrize("has_account", [True, False])
def test_asking_for_a_new_code_says_that_the_old_one_is_void(client, mail_server, has_account):
    address = make_user().email if has_account else NEW
    assertNotContains(client.post("/accounts/login/", {"login": address}, follow=True), REPLACED)

    page = client.post("/accounts/login/code/confirm/", {"action": "resend"}, follow=True)

    assertContains(page, REPLACED)


@pytest.mark.parametrize(
    ("path", "form", "is_for_players"),
    [
        ("password/reset/", {"email": OLD}, False),
        ("login/code/", {"email": OLD}, False),
        ("login/", {"login": OLD, "password": "wrong"}, False),
        ("signup/", {}, False),
        ("password/reset/key/1-used/", {}, False),
        ("email/", {"action_add": "", "email": NEW}, True),
        ("password/change/", {}, True),
        ("reauthenticate/", {}, True),
    ],
)
def test_every_limit_brings_its_page_back(mail_server, path, form, is_for_players):
    user = make_user(email=OLD)
    for _ in range(21):
        client = Client()
        if is_for_players:
            client.force_login(user)
        page = client.post(f"/accounts/{path}", form, follow=True)
        if "Too many tries" in page.text:
            break

    assertContains(page, "Too many tries")
    assert page.request["PATH_INFO"] == f"/accounts/{path}"


def move_to(user, address, mail_server):
    elsewhere = Client()
    elsewhere.force_login(user)
    elsewhere.post("/accounts/email/", {"action_add": "", "email": address})
    enter_code(elsewhere, mail_server.wait_for(address))
    cache.clear()


def test_a_sign_in_code_dies_with_its_address(client, mail_server):
    user = make_user(email=OLD)
    client.post("/accounts/login/code/", {"email": OLD})
    code = mail_server.wait_for(OLD)
    move_to(user, NEW, mail_server)

    assertContains(enter_login_code(client, code), "no longer works")

    assert not is_signed_in(client)
    assert list(user.emailaddress_set.values_list("email", flat=True)) == [NEW]


@pytest.mark.parametrize("asked_from", ["sign-in", "settings", "another change"])
def test_a_verification_code_dies_when_the_address_changes(client, mail_server, asked_from):
    user, address = make_user(email=OLD, verified=False), OLD
    if asked_from == "sign-in":
        client.post("/accounts/login/", {"login": OLD, "password": PASSWORD})
    else:
        client.force_login(user)
        action, address = ("send", OLD) if asked_from == "settings" else ("add", "x@example.test")
        client.post("/accounts/email/", {f"action_{action}": "", "email": address})
    code = mail_server.wait_for(address)
    move_to(user, NEW, mail_server)

    assertContains(enter_code(client, code), "no longer works")

    assert User.objects.get().email == NEW
    assert is_signed_in(client) == (asked_from != "sign-in")


def test_a_reset_link_dies_with_its_address(client, mail_server):
    user = make_user(email=OLD)
    elsewhere = Client()
    elsewhere.force_login(user)
    client.post("/accounts/password/reset/", {"email": OLD})
    link = link_in(mail_server.wait_for(OLD))
    elsewhere.post("/accounts/email/", {"action_add": "", "email": NEW})
    enter_code(elsewhere, mail_server.wait_for(NEW))

    assertContains(client.get(link, follow=True), "no longer works")


def test_a_reset_leads_on_to_where_i_was_going_in_any_browser(client, mail_server):
    make_user(email=OLD)
    login = client.get(f"/accounts/login/{ONWARD}")
    form = unescape(re.search('href="([^"]*)">Forgot', login.text)[1])
    assertContains(client.post(form, {"email": OLD}, follow=True), f"/password/reset/{ONWARD}")

    other = Client()
    page = other.get(link_in(mail_server.wait_for(OLD)), follow=True)
    hidden = {"next": page.context["redirect_field_value"]}

    assert other.post(page.context["action_url"], NEW_PASSWORD | hidden).url == "/rules/"
    assert is_signed_in(other)


def test_wrong_codes_and_expired_ones_keep_the_way_too(client, mail_server):
    client.post("/accounts/login/code/", {"email": make_user().email})
    for _ in range(4):
        page = client.post(f"/accounts/login/code/confirm/{ONWARD}", {"code": "X"})

    assert page.url == f"/accounts/login/code/{ONWARD}"
    assert client.get(f"/accounts/confirm-email/{ONWARD}").url == f"/accounts/login/{ONWARD}"


def test_a_mailed_link_never_leads_on_to_another_site(client, mail_server):
    make_user(email=OLD)
    client.post("/accounts/password/reset/", {"email": OLD, "next": "https://other.test/"})

    assert "next" not in link_in(mail_server.wait_for(OLD))
