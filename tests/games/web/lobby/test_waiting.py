import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Game
from games.services import invitations, lobby
from tests.helpers import make_user, start_game


@pytest.fixture
def act(as_user, host, room):
    client = as_user(host)
    return lambda path, **form: client.post(f"/games/{room.pk}/{path}/", form, follow=True)


@pytest.fixture
def guest(room):
    user = make_user("West")
    lobby.join(room.join_token, user)
    return user


def test_only_the_host_sees_the_link_and_the_addresses(as_user, room, host, guest):
    invitations.invite(room.pk, host, "south@example.test")

    for secret in (f"http://localhost:8000/join/{room.join_token}/", "south@example.test"):
        assertContains(as_user(host).get(f"/games/{room.pk}/"), secret)
        assertNotContains(as_user(guest).get(f"/games/{room.pk}/"), secret)


def test_inviting_twice_by_address_and_by_name_invites_once(act, room, host):
    friend = make_user("East")
    start_game(users=[host, friend])

    for _ in range(2):
        page = act("lobby/invite", addresses="South <s@example.test>", friends=friend.pk)

    assert sorted(map(str, room.invitations.all())) == ["East", "s@example.test"]
    assertNotContains(page, "errorlist")
    assertNotContains(page, friend.email)


def test_a_stranger_cannot_be_invited_by_name(act, room):
    assertContains(act("lobby/invite", friends=make_user().pk), "only people you have played with")
    assert not room.invitations.exists()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("s@example.test, e@", "“e@” isn"), ("s@example.test, East", "“East” isn"), ("", "Say who")],
)
def test_a_bad_address_invites_nobody_and_keeps_what_was_typed(act, room, typed, reason):
    page = act("lobby/invite", addresses=typed)

    assertContains(page, reason)
    assertContains(page, f"{typed}</textarea>")
    assert not room.invitations.exists()


def test_withdrawing_leads_back_to_the_room(act, room, host):
    invitations.invite(room.pk, host, "south@example.test")

    page = act(f"invitations/{room.invitations.get().pk}/withdraw")

    assert page.redirect_chain[-1][0] == f"/games/{room.pk}/"
    assert not room.invitations.get().is_open


def test_a_double_click_adds_one_computer(act, room):
    for _ in range(2):
        act("lobby/computer", level="hard", seats_seen=1)

    assert room.seats.filter(computer_level="hard").count() == 1


def test_starting_short_needs_three(act, room, guest):
    assertContains(act("lobby/start"), "A game needs 3 players")
    act("lobby/computer", level="easy", seats_seen=2)

    assertContains(act("lobby/start"), 'id="move"')


def test_removing_a_player_asks_first(act, as_user, room, host, guest):
    path = f"lobby/remove/{room.seats.get(user=guest).pk}"
    assertContains(as_user(host).get(f"/games/{room.pk}/{path}/"), "Remove West?")

    act(path)

    assert as_user(guest).get(f"/games/{room.pk}/lobby/poll/").status_code == 404


def test_a_guest_cannot_act_as_host(as_user, room, guest):
    page = as_user(guest).post(f"/games/{room.pk}/lobby/cancel/", follow=True)

    assertContains(page, "Only the host")
    assert Game.objects.get().status == Game.Status.LOBBY


def test_leaving_twice_is_no_error(as_user, room, guest):
    client = as_user(guest)

    assert [client.post(f"/games/{room.pk}/lobby/leave/").url for _ in range(2)] == ["/", "/"]
    assert room.seats.count() == 1


def test_guests_are_told_of_a_cancelled_game(act, as_user, room, guest):
    act("lobby/cancel")

    assertContains(as_user(guest).get(f"/games/{room.pk}/"), "was cancelled")
    assertContains(as_user(guest).get("/"), "Cancelled before the start")
