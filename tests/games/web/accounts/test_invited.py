"""The link in an invitation's mail proves its address, and nothing else does."""

import pytest
from django.core.management import call_command
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.addresses import needs_verifying
from accounts.models import PushSubscription, User
from games.models import Notice
from games.services import api_tokens, invitations, lobby, succession
from tests.accounts.support import is_signed_in
from tests.helpers import PASSWORD, make_user, start_game
from tests.invited import GUEST, invite, mail_to, path_in, sign_in_by_code, type_code
from tests.mailboxes import new_mail

NEW_PASSWORD = {"password1": "big-sister-9", "password2": "big-sister-9"}


@pytest.fixture
def link(room, host):
    return path_in(invite(room, host))


@pytest.fixture
def opener(link):
    """The browser that used the link, which may be a stranger's."""
    client = Client()
    client.post(link, {"name": "South"})
    return client


def guest():
    return User.objects.get(email=GUEST)


def still_gets_in(client):
    return client.get("/settings/").status_code == 200


def test_a_newcomer_confirms_a_name_and_is_seated_and_signed_in(client, room, link, settings):
    settings.INVITED_ONLY = True
    page = client.get(link)
    assertContains(page, f"is for <b>{GUEST}</b>")
    assertContains(page, 'value="South"')
    assert not User.objects.filter(email=GUEST).exists()

    response = client.post(link, {"name": "Sam", "time_zone": "Asia/Tokyo"})

    user = guest()
    assert response.url == f"/games/{room.pk}/"
    assert (user.name, user.time_zone, user.has_usable_password()) == ("Sam", "Asia/Tokyo", False)
    assert room.seats.filter(user=user).exists()
    assert still_gets_in(client)
    assert not needs_verifying(user)
    assert new_mail() == []


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (f"Sam Pole <{GUEST}>", "Sam Pole"),
        (f'a@example.test; "Pole, Sam" <{GUEST.upper()}>', "Sam Pole"),
        (f"Al <a@example.test> Sam <{GUEST}>", "Sam"),
        (f"a@example.test Sam [{GUEST}]", "Sam"),
        (f'"{GUEST}" <{GUEST}>', "South"),
    ],
)
def test_the_name_starts_as_the_host_typed_it(client, as_user, room, host, typed, name):
    as_user(host).post(f"/games/{room.pk}/lobby/invite/", {"addresses": typed})

    assertContains(client.get(path_in(mail_to())), f'value="{name}"')


def test_a_blank_name_uses_nothing_up(client, room, link):
    assertContains(client.post(link, {"name": " "}), "Type a name")
    assert room.invitations.get().is_open


def test_a_used_link_signs_nobody_in(client, opener, link):
    page = client.post(link, {"name": "Other"}, follow=True)

    assertContains(page, "Mail me a code")
    assert not is_signed_in(client)
    assert guest().name == "South"


def test_a_withdrawn_link_makes_no_account(client, room, host, link):
    invitations.withdraw(room.pk, host, room.invitations.get().pk)

    assertContains(client.post(link, {"name": "Sam"}, follow=True), "invitation is closed")
    assert not User.objects.filter(email=GUEST).exists()


def test_it_seats_an_existing_account_without_signing_in(client, room, link):
    user = make_user("Sam", email=GUEST)
    assertContains(client.get(link), "Join as Sam")

    page = client.post(link, {"name": "Other"}, follow=True)

    assertContains(page, "You have a seat")
    assert not is_signed_in(client)
    assert room.seats.filter(user=user, user__name="Sam").exists()


def test_an_unverified_account_needs_a_code_first(client, room, link):
    make_user(email=GUEST, verified=False)

    assertContains(client.post(link, follow=True), "isn’t verified")
    assert room.seats.count() == 1

    sign_in_by_code(client, onward=f"/join/{room.invitations.get().token}/")
    assert room.seats.count() == 2
    assert not guest().check_password(PASSWORD)


def test_someone_signed_in_with_another_address_joins_as_themselves(as_user, room, link):
    user = make_user()
    client = as_user(user)
    assertContains(client.get(link), "Sign out, and join with that address")

    client.post(link)

    assert room.seats.filter(user=user).exists()
    assert not User.objects.filter(email=GUEST).exists()


def test_no_other_link_or_token_proves_the_address(client, as_user, room, host):
    mail, other = invite(room, host), invite(room, host, "other@example.test")
    plain = f"/join/{room.invitations.get(email=GUEST).token}/"
    reply_token = mail.reply_to[0].partition("+")[2][:32]

    for proof in ("", f"{reply_token}/", path_in(other)[-33:], "a" * 32 + "/"):
        client.post(plain + proof, {"name": "Sam"}, follow=True)

    assert User.objects.count() == 1
    assertNotContains(as_user(host).get(f"/games/{room.pk}/"), path_in(mail)[-33:-1])


def test_with_no_mail_server_the_link_proves_nothing(room, host, settings):
    settings.EMAIL_URL = ""

    assert path_in(invite(room, host)) == f"/join/{room.invitations.get().token}/"


@pytest.mark.parametrize(
    ("path", "form"),
    [("password/set/", NEW_PASSWORD), ("email/", {"action_add": "", "email": "x@example.test"})],
)
def test_the_ways_in_change_only_after_a_code(opener, path, form):
    path = f"/accounts/{path}"
    asking = opener.post(path, form).url
    assert (guest().has_usable_password(), new_mail()) == (False, [])
    links = guest().link_key

    page = type_code(opener, opener.post(asking, {"recipient": GUEST}, follow=True))
    assert (page.request["PATH_INFO"], guest().link_key) == (path, links)

    page = opener.post(path, form, follow=True)
    if "email" in form:
        type_code(opener, page, form["email"])
        assert User.objects.filter(email=form["email"]).exists()
    else:
        assert guest().check_password("big-sister-9")


@pytest.mark.parametrize("way", ["code", "reset", "make-admin"])
def test_the_owner_shuts_out_whoever_used_a_forwarded_link(client, opener, room, way):
    for _ in range(2):
        lobby.join(room.join_token, make_user())
    move_link = path_in(mail_to(), "/move/")
    PushSubscription.objects.create(user=guest(), endpoint="https://push.example.test/1")
    api_tokens.make_token(guest(), "Kept by a stranger")

    if way == "code":
        assertContains(sign_in_by_code(client), "signed out the browser")
    elif way == "reset":
        client.post("/accounts/password/reset/", {"email": GUEST})
        client.post(client.get(path_in(mail_to(), "/accounts/")).url, NEW_PASSWORD)
        assert guest().check_password("big-sister-9")
    else:
        call_command("make_admin", GUEST)

    assert still_gets_in(client) == (way != "make-admin")
    assert not still_gets_in(opener)
    assert not PushSubscription.objects.exists()
    assert not guest().api_tokens.exists()
    assert opener.get(move_link).status_code == 404
    assert client.get(path_in(mail_to(), "/move/")).status_code == 200


def test_only_the_owners_first_sign_in_shuts_anyone_out(opener):
    phone, laptop = Client(), Client()
    sign_in_by_code(phone)
    sign_in_by_code(laptop)

    assert still_gets_in(phone)


def test_the_account_can_be_deleted_with_no_password(opener):
    Client().post("/accounts/login/", {"login": GUEST})

    opener.post("/settings/delete/", {"address": GUEST})

    assert not Notice.objects.filter(sent_to=GUEST).exists()
    assert not User.objects.filter(email=GUEST).exists()


@pytest.mark.parametrize("is_leavers_guest", [True, False])
def test_a_seat_in_play_says_when_it_would_be_theirs(client, is_leavers_guest):
    game, (host, leaver, *_) = start_game()
    new_mail()
    succession.leave_seat(game.pk, leaver, GUEST if is_leavers_guest else "")
    if not is_leavers_guest:
        invitations.invite(game.pk, host, GUEST, seat_id=game.seats.get(user=None).pk)
    mail = mail_to()

    page = client.get(path_in(mail))
    client.post(path_in(mail), {"name": "Sam"})

    assert ("take over its hand" in page.text) == is_leavers_guest
    assert ("next deal" in " ".join(mail.body.split())) != is_leavers_guest
    assert game.seats.filter(user=guest()).exists() == is_leavers_guest
