"""A mailed code is enough to sign up and to sign in, wherever a visitor starts."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from tests.accounts.support import is_signed_in
from tests.helpers import PASSWORD, make_user, start_game
from tests.invited import GUEST, mail_to, path_in, sign_in_by_code, type_code
from tests.mailboxes import links_in


def join_by_shared_link(client, room, name="Sam"):
    form = {"name": name, "email": GUEST, "next": f"/join/{room.join_token}/"}
    return client.post("/accounts/signup/", form | {"time_zone": "Asia/Tokyo"}, follow=True)


@pytest.mark.parametrize("has_account", [True, False])
def test_a_shared_link_takes_a_name_an_address_and_a_code(client, room, settings, has_account):
    settings.INVITED_ONLY = True
    if has_account:
        make_user("Old name", email=GUEST)
    assertNotContains(client.get(f"/join/{room.join_token}/"), "password")

    page = join_by_shared_link(client, room)
    assert page.request["PATH_INFO"] == "/accounts/login/code/confirm/"
    assert (room.seats.count(), is_signed_in(client)) == (1, False)
    page = type_code(client, page)

    user = room.seats.get(user__email=GUEST).user
    assert page.request["PATH_INFO"] == f"/games/{room.pk}/"
    assert user.name == ("Old name" if has_account else "Sam")
    assert user.check_password(PASSWORD) == has_account
    assert (user.quiet_start is None) == has_account


def test_by_invitation_only_a_code_alone_makes_no_account(client, settings):
    settings.INVITED_ONLY = True
    client.post("/accounts/signup/", {"name": "Sam", "email": GUEST})
    client.post("/accounts/login/", {"login": GUEST})

    assert not User.objects.exists()


def test_someone_elses_unfinished_sign_up_leaves_them_nothing(client, room):
    make_user("Squatter", email=GUEST, verified=False)

    type_code(client, join_by_shared_link(client, room))

    user = User.objects.get(email=GUEST)
    assert (user.name, user.has_usable_password(), is_signed_in(client)) == ("Sam", False, True)


def test_an_early_player_who_verifies_by_code_keeps_their_password(client, as_user):
    as_user(make_user(email=GUEST, verified=False))

    sign_in_by_code(client)

    assert User.objects.get().check_password(PASSWORD)


def test_asking_for_a_code_ignores_a_password_that_the_browser_filled_in(client):
    make_user(email=GUEST)
    form = {"login": GUEST, "password": "an old one", "by_code": "yes"}

    type_code(client, client.post("/accounts/login/", form, follow=True))

    assert is_signed_in(client)


@pytest.fixture
def turn_mail():
    start_game(users=[make_user(email=GUEST), make_user(), make_user()], players=3)
    return mail_to()


def test_every_link_in_a_turn_mail_works_with_nothing_to_type(client, turn_mail):
    pages = [client.get(link, follow=True) for link in links_in(turn_mail)]

    asking = [page for page in pages if page.request["PATH_INFO"] == "/accounts/login/"]
    assert {page.status_code for page in pages} == {200}
    assert {page.context["expected_address"] for page in asking} == {GUEST}


def test_the_code_leads_to_the_table_under_an_address_fit_to_share(client, turn_mail):
    table = path_in(turn_mail, "/games/")

    page = sign_in_by_code(client, onward=table)

    assert page.wsgi_request.get_full_path() == table.partition("?")[0]
    assertContains(page, 'id="move"')


@pytest.mark.parametrize("start", ["/move/", "/unsubscribe/"])
def test_the_page_behind_a_mail_link_tells_who_is_coming(client, turn_mail, start):
    referer = f"http://localhost:8000{path_in(turn_mail, start)}"

    page = client.get("/accounts/login/", headers={"Referer": referer})

    assertContains(page, f'name="email" value="{GUEST}"')


def test_a_made_up_token_names_nobody(client, turn_mail):
    forged = path_in(turn_mail, "/games/")[:-8] + "a" * 8

    assertNotContains(client.get(forged, follow=True), GUEST)
