import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Notice
from tests.accounts.support import enter_code
from tests.helpers import deliver_notices, make_user, start_game

pytestmark = pytest.mark.django_db

NEW = "new@example.test"


def change_to(client, address):
    return client.post("/accounts/email/", {"action_add": "", "email": address}, follow=True)


def test_an_early_player_is_asked_to_verify_and_can(client, mail_server):
    user = make_user(verified=False)
    key = user.link_key
    client.force_login(user)
    assertContains(client.get("/"), "Verify your address")

    client.post("/accounts/email/", {"action_send": "", "email": user.email})
    page = enter_code(client, mail_server.wait_for(user.email))

    assertNotContains(page, "Verify your address")
    assert EmailAddress.objects.get().verified
    user.refresh_from_db()
    assert user.link_key == key


@pytest.mark.parametrize("verified", [True, False])
def test_the_banner_costs_no_query_after_the_first_page(client, mail_server, verified):
    client.force_login(make_user(verified=verified))
    client.get("/rules/")

    with CaptureQueriesContext(connection) as queries:
        client.get("/rules/")

    assert len(queries) == 2  # The session and the user.


def test_the_banner_goes_once_another_device_has_verified(client, mail_server):
    client.force_login(make_user(verified=False))
    client.get("/")
    EmailAddress.objects.update(verified=True)

    assertContains(client.get("/accounts/email/"), "Verified")
    assertNotContains(client.get("/"), "Verify your address")


def test_nobody_is_asked_to_verify_without_a_mail_server(client):
    client.force_login(make_user(verified=False))

    assertNotContains(client.get("/"), "Verify your address")


def test_the_banner_says_when_mail_has_stopped(client):
    client.force_login(make_user(mail_stopped="bounce"))

    assertContains(client.get("/"), '<a href="/settings/mail/">Get mail again</a>')


@pytest.mark.parametrize("verified", [True, False])
def test_a_new_address_counts_from_its_code(client, mail_server, verified):
    user = make_user(verified=verified, mail_stopped="bounce")
    old_address, old_key = user.email, user.link_key
    client.force_login(user)
    change_to(client, NEW)
    user.refresh_from_db()
    assert user.email == old_address

    enter_code(client, mail_server.wait_for(NEW))

    user.refresh_from_db()
    assert (user.email, user.mail_stopped) == (NEW, "")
    assert user.link_key != old_key
    assert list(EmailAddress.objects.values_list("email", "verified")) == [(NEW, True)]


def test_without_a_mail_server_the_address_changes_at_once(client):
    user = make_user(verified=False, mail_stopped="bounce")
    old_key = user.link_key
    client.force_login(user)

    change_to(client, NEW.upper())

    user.refresh_from_db()
    assert (user.email, user.mail_stopped) == (NEW, "")
    assert user.link_key != old_key
    assert list(EmailAddress.objects.values_list("email", "verified")) == [(NEW, False)]


def test_anothers_address_is_refused(client):
    make_user(email=NEW)
    client.force_login(make_user())

    assertContains(change_to(client, NEW), "already has an account")


@pytest.mark.parametrize("verified", [True, False])
def test_anothers_address_is_refused_even_with_its_code(client, mail_server, verified):
    make_user(email=NEW, verified=verified)
    user = make_user()
    client.force_login(user)
    change_to(client, NEW)

    assertContains(enter_code(client, mail_server.wait_for(NEW)), "already has an account")

    user.refresh_from_db()
    assert user.email != NEW


def test_a_waiting_turn_follows_a_player_to_their_new_address(client, mail_server):
    _, users = start_game(players=3)
    deliver_notices()
    client.force_login(users[0])
    change_to(client, NEW)
    enter_code(client, mail_server.wait_for(NEW))

    deliver_notices()

    turns = Notice.objects.filter(user=users[0], kind=Notice.Kind.TURN).order_by("pk")
    assert [(turn.sent_to, turn.status) for turn in turns] == [
        (users[0].email, "sent"),
        (NEW, "sent"),
    ]
