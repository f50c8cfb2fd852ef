import pytest
from pytest_django.asserts import assertContains

from accounts.models import User
from tests.accounts.support import enter_code, is_signed_in, sign_up, text_of
from tests.helpers import PASSWORD, make_user

pytestmark = pytest.mark.django_db


def test_without_a_mail_server_sign_up_needs_no_code(client, mailoutbox):
    page = sign_up(client, " North@Example.test ", name=" North\u202e \n Star ")

    assertContains(page, "Welcome, North Star")
    assert User.objects.get().email == "north@example.test"
    assert mailoutbox == []


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("Europe/Lisbon", "Europe/Lisbon"),
        ("Asia/Calcutta", "Asia/Calcutta"),
        ("Etc/Unknown", ""),
        ("Europe", ""),
        ("a\0b", ""),
        ("", ""),
    ],
)
def test_the_zone_comes_from_the_browser_and_never_blocks_sign_up(client, sent, kept):
    sign_up(client, time_zone=sent)

    assert User.objects.get().time_zone == kept


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": " \u200b\u202e "}, "Type a name"),
        ({"name": "x" * 31}, "at most 30 characters"),
        ({"email": "north"}, "valid email address"),
        ({"email": "n" * 250 + "@example.test"}, "at most 254 characters"),
        ({"email": "=?utf-8?q?other?=@example.test"}, "as it is written"),
        ({"password1": ""}, "is required"),
        ({"password1": "short"}, "too short"),
    ],
)
def test_bad_input_names_its_cause_and_makes_no_account(client, fields, reason):
    assertContains(sign_up(client, **fields), reason)
    assert not User.objects.exists()


def test_a_double_click_that_races_itself_leads_to_sign_in(client, monkeypatch):
    make_user(email="north@example.test")
    monkeypatch.setattr(
        "allauth.account.internal.flows.manage_email.assess_unique_email", lambda *_, **__: True
    )

    page = sign_up(client, next="/games/new/")

    assert page.redirect_chain == [("/accounts/login/?next=%2Fgames%2Fnew%2F", 302)]
    assert User.objects.count() == 1
    assert not is_signed_in(client)


def test_with_a_mail_server_sign_up_takes_a_mailed_code(client, mail_server):
    assertContains(sign_up(client), "Check your mail")
    assert not is_signed_in(client)
    mail = mail_server.wait_for("north@example.test")

    assertContains(enter_code(client, mail), "Welcome, North")
    assert mail["Subject"] == "Unlucky 7s: verify your address"
    assert mail.get_body(["html"])


def test_a_mistyped_address_can_be_put_right(client, mail_server):
    sign_up(client, "nroth@example.test")
    client.post("/accounts/confirm-email/", {"action": "change", "email": "north@example.test"})

    enter_code(client, mail_server.wait_for("north@example.test"))

    assert is_signed_in(client)
    assert User.objects.get().email == "north@example.test"


def test_signing_up_twice_is_told_only_to_the_mailbox(client, mail_server):
    make_user(email="north@example.test")

    assertContains(sign_up(client, next="/games/new/"), "Check your mail")

    assert "/accounts/login/?next=%2Fgames%2Fnew%2F" in text_of(
        mail_server.wait_for("north@example.test")
    )


def test_an_account_left_unverified_gets_a_new_code_at_sign_in(client, mail_server):
    user = make_user(verified=False)
    client.post("/accounts/login/", {"login": user.email, "password": PASSWORD})

    enter_code(client, mail_server.wait_for(user.email))

    assert is_signed_in(client)
