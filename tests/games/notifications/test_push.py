import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from accounts.models import PushSubscription, User
from games.models import Notice
from games.notifications import vapid
from games.services import mail_settings, push_devices
from games.services.clubs import membership
from games.services.errors import RefusedError
from tests.clubs import make_club
from tests.helpers import deliver_notices, make_user, start_game

pytestmark = pytest.mark.django_db


class Device:
    def __init__(self):
        self.endpoint = f"https://fcm.googleapis.com/fcm/send/{secrets.token_hex(20)}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": b64urlencode(point), "auth": b64urlencode(self.secret)}

    def subscribe(self, user):
        push_devices.add_device(user, self.endpoint, **self.keys)
        user.refresh_from_db()
        return self

    def read(self, body):
        return json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret))


@pytest.fixture
def player():
    return make_user(turn_mail="none")


def test_a_turn_is_pushed_signed_and_sealed(service, player):
    device = Device().subscribe(player)
    game, _ = start_game(users=[player])
    deliver_notices()
    (post,) = service.posts
    assert post.url == device.endpoint
    assert device.read(post.body) == {
        "title": "Your pass",
        "body": "Demo game, round 1",
        "url": f"/games/{game.pk}/",
    }
    assert Vapid.verify(post.headers["Authorization"])
    assert post.headers["Authorization"].endswith(vapid.public_key())
    assert post.headers["Urgency"] == "high"


def test_a_push_is_in_its_readers_language(service):
    player = make_user(turn_mail="none", language="de")
    device = Device().subscribe(player)
    start_game(users=[player])
    deliver_notices()
    assert device.read(service.posts[0].body)["body"] == "Demo game, Runde 1"


def test_one_signed_token_serves_for_hours(clock, service, player):
    Device().subscribe(player)
    for hours in (0, 5, 2):
        clock.run(hours=hours)
        mail_settings.send_test(player)
        deliver_notices()
    first, second, third = (post.headers["Authorization"] for post in service.posts)
    assert first == second != third


@pytest.mark.parametrize(
    ("answer", "status", "has_push"),
    [
        (410, "dropped", False),
        (404, "dropped", False),
        (503, "pending", True),
        (307, "failed", True),
    ],
)
def test_what_the_service_answers(service, player, answer, status, has_push):
    Device().subscribe(player)
    start_game(users=[player])
    service.status = answer
    deliver_notices()
    player.refresh_from_db()
    assert (Notice.objects.get().status, len(service.posts)) == (status, 1)
    assert player.has_push == PushSubscription.objects.exists() == has_push


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://push.example.test/x",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com.example.test/x",
        "https://fcm.googleapis.com@example.test/x",
        "https://example.test/.push.apple.com/x",
        "",
    ],
)
def test_only_known_services_are_accepted(player, endpoint):
    with pytest.raises(RefusedError, match="push service"):
        push_devices.add_device(player, endpoint, **Device().keys)


@pytest.mark.parametrize("change", [{"p256dh": "A" * 87}, {"auth": "AAAA"}, {"auth": "\0"}])
def test_broken_keys_are_refused(player, change):
    device = Device()
    with pytest.raises(RefusedError, match="keys"):
        push_devices.add_device(player, device.endpoint, **device.keys | change)


def test_a_shared_browser_belongs_to_whoever_turned_it_on_last(player):
    other = make_user()
    Device().subscribe(player).subscribe(other)
    assert list(User.objects.filter(has_push=True)) == [other]


def test_old_devices_make_way(player):
    devices = [Device().subscribe(player) for _ in range(push_devices.MOST_DEVICES + 1)]
    kept = set(player.push_subscriptions.values_list("endpoint", flat=True))
    assert kept == {device.endpoint for device in devices[1:]}


def test_racing_first_runs_agree_on_one_private_key(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: vapid.public_key(), range(8)))) == 1
    assert [(path.name, path.stat().st_mode & 0o77) for path in tmp_path.iterdir()] == [
        ("vapid.pem", 0)
    ]


def test_a_clubs_news_is_pushed(service):
    club, (host, heir, *_) = make_club(deals=False)
    device = Device().subscribe(heir)
    membership.leave_club(club.pk, host)
    deliver_notices()
    (post,) = service.posts
    pushed = device.read(post.body)
    assert (pushed["title"], pushed["url"]) == (club.name, f"/clubs/{club.pk}/")
    assert "host" in pushed["body"]
