"""What the host is told of an invitation is what became of it."""

import re
from datetime import time, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from games.models import Notice
from games.selectors.guests import sharing_of
from games.services import invitations, limits, lobby
from games.services.mail_stops import stop_mail
from tests.games.services.conftest import clock  # noqa: F401
from tests.helpers import deliver_notices, make_user, refused, start_game

ADDRESS = "south@example.test"
QUIET_AT_NOON = {"quiet_start": time(11), "quiet_end": time(15)}


@pytest.fixture
def states(room, host):
    return lambda: [each.state for each in sharing_of(room.pk, host.pk).invitations]


@pytest.fixture
def invite(as_user, room, host):
    return lambda **form: as_user(host).post(f"/games/{room.pk}/lobby/invite/", form, follow=True)


def friend_of(host, **fields):
    friend = make_user("East", **fields)
    start_game(users=[host, friend])
    Notice.objects.all().delete()
    return friend


def test_it_reads_as_sent_only_once_the_server_has_it(mail_server, invite, states, as_user, room):
    def stamp():
        return as_user(room.host).get(f"/games/{room.pk}/lobby/poll/").json()["version"]

    page, before = invite(addresses=ADDRESS), stamp()
    assert page.redirect_chain[-1][0].endswith("#messages")
    assertContains(page, f'data-live="{before}"')
    assert states() == ["sending"]

    deliver_notices()

    assert (states(), len(mail_server.sent_to(ADDRESS))) == (["sent"], 1)
    assert stamp() != before


@pytest.mark.parametrize(
    ("refusal", "state"), [("550 5.1.1 No such user", "undelivered"), ("451 Later", "delayed")]
)
def test_a_refusal_shows(mail_server, invite, states, refusal, state):
    mail_server.refusal = refusal
    invite(addresses=ADDRESS)
    deliver_notices()

    assert states() == [state]


def test_a_bounce_shows(mail_server, invite, states):
    invite(addresses=ADDRESS)
    deliver_notices()

    stop_mail([Notice.objects.get().message_id], User.MailStop.BOUNCE)

    assert states() == ["undelivered"]


def test_the_page_says_when_nothing_goes(mail_server, invite, host):
    friend = friend_of(host, turn_mail="none")

    assertContains(invite(friends=friend.pk), "Invited East, who gets no mail")
    assertContains(invite(friends=friend.pk), "East was already invited")


def test_with_no_mail_server_the_page_says_so(invite, states):
    assertContains(invite(addresses=ADDRESS), "this site sends no mail: pass the link on")
    assert states() == ["no_server"]


@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize(
    ("account", "refusal"),
    [({}, None), ({"turn_mail": "none"}, "550 5.1.1 No such user"), (QUIET_AT_NOON, "451 Later")],
)
def test_an_address_with_an_account_looks_like_one_without(
    mail_server, as_user, host, account, refusal
):
    def seen(address):
        game_id = lobby.create_game(host, lobby.GameOptions())
        client, url = as_user(host), f"/games/{game_id}/"
        pages = [client.post(f"{url}lobby/invite/", {"addresses": address}, follow=True)]
        deliver_notices()
        pages.append(client.get(url))
        said = r'class="notice.*|class="muted mail-.*|Send again'
        return [re.findall(said, page.text.replace(address, "")) for page in pages]

    with_account = seen(make_user(**account).email)
    mail_server.refusal = refusal

    assert seen(ADDRESS) == with_account
    assert all(with_account)


@pytest.mark.parametrize("by_name", [True, False])
def test_quiet_hours_hold_an_invitation(clock, mail_server, room, host, states, by_name):  # noqa: F811
    friend = friend_of(host, **QUIET_AT_NOON)
    invitations.invite(room.pk, host, friend if by_name else friend.email)
    deliver_notices()
    assert (states(), mail_server.messages) == (["held" if by_name else "delayed"], [])

    clock.set(timezone.now() + timedelta(hours=3))
    deliver_notices()

    assert (states(), len(mail_server.sent_to(friend.email))) == (["sent"], 1)


def test_the_state_outlives_pruning(clock, mail_server, invite, states):  # noqa: F811
    invite(addresses=ADDRESS)
    deliver_notices()

    clock.set(timezone.now() + timedelta(days=40, minutes=59, seconds=59))
    clock.run_after_outage(seconds=2)

    assert states() == ["sent"]


def test_a_declined_invitation_shows_until_they_are_asked_again(invite, as_user, room, host):
    invite(addresses=ADDRESS)
    invitations.decline(room.invitations.get().token)

    assertContains(as_user(host).get(f"/games/{room.pk}/"), "Declined")
    assertNotContains(invite(addresses=ADDRESS), "Declined")


def test_sending_again_mails_once_a_tap_and_four_times_in_all(mail_server, invite, as_user, room):
    invite(addresses=ADDRESS)
    deliver_notices()
    url = f"/games/{room.pk}/invitations/{room.invitations.get().pk}/again/"

    for mails_seen in (1, 1, 2, 3, 4):
        page = as_user(room.host).post(url, {"mails_seen": mails_seen}, follow=True)
        deliver_notices()
        assert len(mail_server.sent_to(ADDRESS)) == min(mails_seen + 1, 4)

    assertContains(page, "4 times at most")
    assertNotContains(page, "Send again")


def test_sending_again_counts_toward_the_day(mail_server, invite, room, host, monkeypatch):
    monkeypatch.setattr(limits, "INVITATIONS_A_DAY", 2)
    invite(addresses=ADDRESS)
    deliver_notices()
    invitations.send_again(room.pk, host, room.invitations.get().pk, mails_seen=1)

    with refused("too_many_invitations"):
        invitations.invite(room.pk, host, "west@example.test")


def test_an_unsendable_address_is_refused_as_it_is_typed(room, host):
    with refused("address_unsendable"):
        invitations.invite(room.pk, host, "=?utf-8?q?other?=@example.test")


def test_the_last_seat_goes_to_a_computer_only_after_a_question(as_user, room, host):
    def add(**form):
        url = f"/games/{room.pk}/lobby/computer/"
        return as_user(host).post(url, {"level": "easy", **form}, follow=True)

    add(seats_seen=1)
    invitations.invite(room.pk, host, ADDRESS, "west@example.test")
    assertContains(add(seats_seen=2), "too few for everyone invited")
    add(seats_seen=2, is_sure="on")
    assertContains(add(seats_seen=2, is_sure="on"), "no further computer was added")
    assertContains(add(seats_seen=3), f"would start without {ADDRESS} and west@example.test")
    assert room.seats.count() == 3

    assertContains(add(seats_seen=3, is_sure="on"), 'id="move"')


def test_a_test_mail_is_reported_as_it_fared(mail_server, as_user, host):
    mail_server.refusal = "550 5.1.1 No such user"
    assertContains(as_user(host).post(reverse("mail_test"), follow=True), "Sending the mail")

    deliver_notices()

    assertContains(as_user(host).get(reverse("mail_settings")), "Mail not delivered")


def test_a_test_mail_with_no_server_is_not_called_sent(as_user, host):
    assertContains(as_user(host).post(reverse("mail_test"), follow=True), "Nothing was mailed")
