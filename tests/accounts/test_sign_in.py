import pytest
from pytest_django.asserts import assertContains

from tests.accounts.support import code_in, is_signed_in, link_in, text_of
from tests.helpers import PASSWORD, make_user

pytestmark = pytest.mark.django_db


def test_a_sign_in_by_password_lasts_months(client):
    user = make_user()

    client.post("/accounts/login/", {"login": f" {user.email.upper()}", "password": PASSWORD})

    assert is_signed_in(client)
    assert client.session.get_expiry_age() > 180 * 24 * 60 * 60


def test_a_wrong_password_is_refused_in_plain_words(client):
    page = client.post("/accounts/login/", {"login": make_user().email, "password": "wrong"})

    assertContains(page, "match an account")
    assert not is_signed_in(client)


def test_sign_in_by_a_mailed_code(client, mail_server):
    user = make_user()
    client.post("/accounts/login/code/", {"email": user.email})
    assertContains(client.post("/accounts/login/code/confirm/", {"code": "X"}), "latest mail")

    typed = f" {code_in(mail_server.wait_for(user.email)).lower()} "
    client.post("/accounts/login/code/confirm/", {"code": typed})

    assert is_signed_in(client)


def test_a_password_reset_links_to_the_sites_own_address(client, mail_server, settings):
    settings.SITE_URL = "https://dominoes.example.test"
    user = make_user()
    client.post("/accounts/password/reset/", {"email": user.email})
    mail = mail_server.wait_for(user.email)
    link = link_in(mail)
    assert link.startswith("https://dominoes.example.test/accounts/password/reset/key/")
    assert link in mail.get_body(["html"]).get_content()

    path = link.removeprefix(settings.SITE_URL)
    client.post(client.get(path).url, {"password1": "big-sister-9", "password2": "big-sister-9"})

    user.refresh_from_db()
    assert user.check_password("big-sister-9")
    assert is_signed_in(client)
    client.logout()
    assertContains(client.get(path), "no longer works")


@pytest.mark.parametrize("path", ["/accounts/password/reset/", "/accounts/login/code/"])
def test_an_unknown_address_hears_so_by_mail(client, mail_server, path):
    client.post(path, {"email": "nobody@example.test"})

    assert "http://localhost:8000/accounts/signup/" in text_of(
        mail_server.wait_for("nobody@example.test")
    )


def test_with_no_mail_server_the_form_says_where_mail_goes(client):
    assertContains(client.get("/accounts/password/reset/"), "no mail server")


def test_changing_the_password_leads_back_to_settings(client):
    client.force_login(make_user())
    form = {"oldpassword": PASSWORD, "password1": "big-sister-9", "password2": "big-sister-9"}

    page = client.post("/accounts/password/change/", form, follow=True)

    assert page.redirect_chain == [("/settings/", 302)]
    assertContains(page, "Your password is changed")


def test_only_a_post_signs_out(client):
    client.force_login(make_user())
    client.get("/accounts/logout/")
    assert is_signed_in(client)

    client.post("/accounts/logout/")

    assert not is_signed_in(client)
