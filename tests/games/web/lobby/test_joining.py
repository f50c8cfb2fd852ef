import re
from datetime import timedelta
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
import time_machine
from django.db.models import Q
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from games.models import Game
from games.services import absence, invitations, lobby
from tests.accounts.support import enter_code, is_signed_in, link_in, sign_up
from tests.helpers import PASSWORD, make_user, start_game

ADDRESS = "south@example.test"


@pytest.fixture(params=["game", "invitation", "seat"])
def offer(request, room, host):
    """A game and a link into it, of each kind."""
    if request.param == "game":
        return room, f"/join/{room.join_token}/"
    if request.param == "invitation":
        invitations.invite(room.pk, host, ADDRESS)
        return room, f"/join/{room.invitations.get().token}/"
    game, users = start_game(users=[host, make_user()])
    absence.leave_seat(game.pk, users[1])
    return game, f"/join/{game.seats.exclude(offer_token=None).get().offer_token}/"


def is_seated(game):
    return game.seats.filter(Q(user__email=ADDRESS) | Q(successor__email=ADDRESS)).exists()


def sign_in(client, **fields):
    return client.post("/accounts/login/", {"login": ADDRESS, "password": PASSWORD} | fields)


def test_a_link_shows_the_game_and_only_a_post_joins(as_user, offer):
    game, link = offer
    client = as_user(make_user(email=ADDRESS))
    assertContains(client.get(link), "North invites you")
    assert not is_seated(game)

    assert client.post(link).url == f"/games/{game.pk}/"
    assert client.post(link).url == f"/games/{game.pk}/"
    assert is_seated(game)


def test_a_newcomer_signs_up_and_lands_in_the_game(client, offer):
    game, link = offer
    assertContains(client.get(link), f"/accounts/signup/?next={link}")

    page = sign_up(client, ADDRESS, next=link)

    assert page.redirect_chain == [(f"/games/{game.pk}/", 302)]
    assert is_seated(game)


def test_an_invited_newcomer_lands_there_after_the_code(client, offer, mail_server, settings):
    settings.INVITED_ONLY = True
    game, link = offer
    sign_up(client, ADDRESS, next=link)
    assert not is_seated(game)

    page = enter_code(client, mail_server.wait_for(ADDRESS))

    assert page.redirect_chain == [(f"/games/{game.pk}/", 302)]
    assert is_seated(game)


def test_signing_in_from_a_link_joins_too(client, offer):
    game, link = offer
    make_user(email=ADDRESS)

    sign_in(client, next=link)

    assert is_seated(game)


@pytest.mark.parametrize(
    ("path", "label", "target"),
    [
        ("signup/", "Sign in", "login/"),
        ("login/", "Make an account", "signup/"),
        ("login/", "Forgot your password.", "password/reset/"),
        ("login/", "Mail me a code instead", "login/code/"),
        ("login/code/", "Use my password", "login/"),
    ],
)
def test_the_ways_in_hand_the_link_on_to_each_other(client, room, path, label, target):
    link = f"/join/{room.join_token}/"

    page = client.get(f"/accounts/{path}", {"next": link})

    content = page.text.partition("<main")[2]
    href = re.search(f'href="([^"]*)">{label}<', content)[1]
    assert unquote(unescape(href)) == f"/accounts/{target}?next={link}"


def test_a_forgotten_password_leads_back_to_the_link(client, offer, mail_server):
    game, link = offer
    make_user(email=ADDRESS)
    client.get(link)
    client.post("/accounts/password/reset/", {"email": ADDRESS})
    form = client.get(urlsplit(link_in(mail_server.wait_for(ADDRESS))).path).url

    page = client.post(form, {"password1": "big-sister-9", "password2": "big-sister-9"})

    assert page.url == link
    assert not is_seated(game)


def test_a_link_seen_on_the_way_is_a_ticket_to_sign_up(client, offer, mail_server, settings):
    settings.INVITED_ONLY = True
    game, link = offer
    client.get(link)
    sign_up(client, ADDRESS)

    page = enter_code(client, mail_server.wait_for(ADDRESS))

    assertContains(page, "Join as North")
    assert not is_seated(game)


def test_a_link_seen_on_the_way_is_offered_once(client, room):
    make_user(email=ADDRESS)
    client.get(f"/join/{room.join_token}/")

    assert sign_in(client).url == f"/join/{room.join_token}/"
    client.post("/accounts/logout/")
    assert sign_in(client).url == "/"


def test_a_link_seen_on_the_way_yields_to_a_named_page(client, room):
    make_user(email=ADDRESS)
    client.get(f"/join/{room.join_token}/")

    assert sign_in(client, next="/rules/").url == "/rules/"


def test_a_link_seen_on_the_way_is_dropped_once_it_closes(client, room, host):
    make_user(email=ADDRESS)
    client.get(f"/join/{room.join_token}/")
    lobby.cancel(room.pk, host)

    assert sign_in(client).url == "/"


def test_a_link_seen_on_the_way_is_dropped_after_a_day(client, room):
    make_user(email=ADDRESS)
    client.get(f"/join/{room.join_token}/")

    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert sign_in(client).url == "/"


def test_a_newcomer_whose_game_filled_meanwhile_is_told(client, room, mail_server):
    sign_up(client, ADDRESS, next=f"/join/{room.join_token}/")
    for _ in range(3):
        lobby.join(room.join_token, make_user())

    assertContains(enter_code(client, mail_server.wait_for(ADDRESS)), "That game has started")
    assert is_signed_in(client)


def test_sign_up_starts_with_the_invited_address(client, room, host):
    invitations.invite(room.pk, host, ADDRESS)

    page = client.get("/accounts/signup/", {"next": f"/join/{room.invitations.get().token}/"})

    assertContains(page, f'value="{ADDRESS}"')


@pytest.mark.parametrize("onward", ["", "/rules/", "/join/nothing/", "closed", "http://["])
def test_by_invitation_only_an_open_link_will_do(client, room, host, settings, onward):
    settings.INVITED_ONLY = True
    lobby.cancel(room.pk, host)
    onward = f"/join/{room.join_token}/" if onward == "closed" else onward

    assertContains(sign_up(client, ADDRESS, next=onward), "by invitation")
    assert not User.objects.filter(email=ADDRESS).exists()


def test_closed_links_explain_themselves_and_name_nobody(client, as_user, room, host):
    invitations.invite(room.pk, host, ADDRESS)
    invitation = room.invitations.get()
    invitations.withdraw(room.pk, host, invitation.pk)
    page = client.get(f"/join/{invitation.token}/")
    assertContains(page, "That invitation is closed")
    assertNotContains(page, "North")

    as_user(make_user(email=ADDRESS)).post(f"/join/{invitation.token}/")
    assert not is_seated(room)

    lobby.cancel(room.pk, host)
    assertContains(client.get(f"/join/{room.join_token}/"), "That game was cancelled")
    assertContains(client.get("/join/nothing/"), "leads to no game", status_code=404)


def test_declining_asks_first(client, room, host):
    invitations.invite(room.pk, host, ADDRESS)
    path = f"/join/{room.invitations.get().token}/decline/"
    client.get(path)
    assert room.invitations.get().is_open

    client.post(path)

    assert not room.invitations.get().is_open
    assert Game.objects.get().status == Game.Status.LOBBY
