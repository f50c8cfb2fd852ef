from datetime import time

import pytest
from django.test import Client

from games.models import Notice
from games.services.mail_settings import TESTS_AN_HOUR
from tests.games.notifications.test_push import Device
from tests.helpers import make_user
from tests.mailboxes import game_at_a_play, new_mail, only_mail

pytestmark = pytest.mark.django_db
PAGE = "/settings/mail/"
FORM = {"turn_mail": "each", "digest_time": "08:00", "quiet_start": "22:00", "quiet_end": "08:00"}


@pytest.fixture
def user(client):
    user = make_user()
    client.force_login(user)
    return user


@pytest.mark.parametrize("action", ["", "test/", "resume/", "revoke/", "push/on/", "push/off/"])
def test_settings_need_a_sign_in(client, action):
    assert client.post(PAGE + action).url.startswith("/accounts/login/")


def test_quiet_hours_are_suggested_but_off_until_ticked(client, user):
    assert 'value="22:00"' in client.get(PAGE).text
    client.post(PAGE, FORM)
    user.refresh_from_db()
    assert user.quiet_start is None
    client.post(PAGE, FORM | {"has_quiet_hours": "on"})
    user.refresh_from_db()
    assert (user.quiet_start, user.quiet_end) == (time(22), time(8))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"quiet_end": "10:01"}, "12 hours at most"),
        ({"quiet_end": "22:00"}, "a different end"),
        ({"quiet_start": ""}, "need a start"),
        ({"quiet_start": "soon"}, "valid time"),
        ({"turn_mail": "pigeon"}, "valid choice"),
    ],
)
def test_bad_settings_change_nothing(client, user, change, reason):
    page = client.post(PAGE, FORM | {"has_quiet_hours": "on", "turn_mail": "none"} | change)
    user.refresh_from_db()
    assert (reason in page.text, user.turn_mail, user.quiet_start) == (True, "each", None)


def test_a_new_digest_time_moves_the_digest(client, user):
    for hour in (9, 17):
        client.post(PAGE, FORM | {"turn_mail": "digest", "digest_time": f"{hour}:00"})
        assert Notice.objects.get().due_at.hour == hour


def test_tests_are_limited(client, user):
    for _ in range(TESTS_AN_HOUR + 1):
        page = client.post(f"{PAGE}test/", follow=True)
    assert f"{TESTS_AN_HOUR} tests an hour" in page.text
    assert len(new_mail(user)) == TESTS_AN_HOUR


def test_stopped_mail_is_shown_and_can_be_resumed(client, user):
    user.mail_stopped = "bounce"
    user.save()
    assert "Resume it first" in client.post(f"{PAGE}test/", follow=True).text
    assert "Your mail is stopped" in client.get(PAGE).text
    assert "Your mail is stopped" not in client.post(f"{PAGE}resume/", follow=True).text


def test_one_click_unsubscribes_and_a_look_does_not():
    _, users = game_at_a_play()
    link = only_mail().extra_headers["List-Unsubscribe"].strip("<>")
    provider = Client(enforce_csrf_checks=True)
    assert "Stop all game mail?" in provider.get(link).text
    users[1].refresh_from_db()
    assert users[1].turn_mail == "each"
    assert provider.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    users[1].refresh_from_db()
    assert users[1].turn_mail == "none"


def test_push_goes_on_and_off(client, user):
    device = Device()
    for action, has_push in (("on", True), ("off", False)):
        client.post(f"{PAGE}push/{action}/", {"endpoint": device.endpoint, **device.keys})
        user.refresh_from_db()
        assert user.has_push == has_push
    assert "push service" in client.post(f"{PAGE}push/on/", follow=True).text
