import base64
import hmac

import pytest
from django.test import Client

from tests.helpers import state_of
from tests.mailboxes import REPLY_ADDRESS, game_at_a_play, only_mail, raw_reply

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:.*SendGrid")]
SECRET = "user:word"


@pytest.fixture(autouse=True)
def _provider(settings):
    settings.REPLY_ADDRESS, settings.INBOUND_SECRET = REPLY_ADDRESS, SECRET


def post(route, data, secret=SECRET, **options):
    headers = {"Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"}
    client = Client(enforce_csrf_checks=True)
    return client.post(f"/anymail/{route}", data, headers=headers, **options).status_code


def through_postmark(turn, **options):
    message = {
        "FromFull": {"Email": turn.to[0], "Name": "Plåyer"},
        "ToFull": [{"Email": "friend@example.test"}],
        "OriginalRecipient": turn.reply_to[0],
        "Subject": "Re: Your turn ✓",
        "TextBody": f"6–4\n\n{turn.body}",
        "Headers": [{"Name": "Message-ID", "Value": "<1@example.test>"}],
        "Attachments": [{"Name": "a.png", "ContentType": "image/png", "Content": "AAAA" * 50_000}],
    }
    return post("postmark/inbound/", message, content_type="application/json", **options)


def test_a_parsed_reply_moves():
    game, _ = game_at_a_play()
    assert through_postmark(only_mail()) == 200
    assert state_of(game).play_count == 2


@pytest.mark.parametrize(("envelope_sender", "plays"), [("player@example.test", 2), ("", 1)])
def test_a_raw_reply_moves_unless_it_has_no_return_path(envelope_sender, plays):
    game, _ = game_at_a_play()
    turn = only_mail()
    raw = raw_reply(turn.to[0], turn.reply_to[0], "6-4", turn.body)
    envelope = f'{{"to": ["{turn.reply_to[0]}"], "from": "{envelope_sender}"}}'
    assert post("sendgrid/inbound/", {"email": raw.decode(), "envelope": envelope}) == 200
    assert state_of(game).play_count == plays


@pytest.mark.parametrize(
    ("ours", "theirs", "status"), [("key", "key", 200), ("key", "other", 400), ("", "", 404)]
)
def test_mailgun_must_also_sign(settings, ours, theirs, status):
    settings.MAILGUN_SIGNING_KEY = ours
    game, _ = game_at_a_play()
    turn = only_mail()
    fields = {
        "body-mime": raw_reply(turn.to[0], turn.reply_to[0], "6-4", turn.body).decode(),
        "sender": turn.to[0],
        "recipient": turn.reply_to[0],
        "timestamp": "1",
        "token": "once",
        "signature": hmac.new(theirs.encode(), b"1once", "sha256").hexdigest(),
    }
    assert post("mailgun/inbound_mime", fields) == status
    assert state_of(game).play_count == (2 if status == 200 else 1)


@pytest.mark.parametrize(("ours", "theirs", "status"), [(SECRET, "a:b", 400), ("", "", 404)])
def test_the_secret_is_required(settings, ours, theirs, status):
    settings.INBOUND_SECRET = ours
    game, _ = game_at_a_play()
    assert through_postmark(only_mail(), secret=theirs) == status
    assert state_of(game).play_count == 1


@pytest.mark.parametrize(
    ("event", "stopped"),
    [
        ({"event": "bounce", "type": "bounce"}, "bounce"),
        ({"event": "bounce", "type": "blocked"}, ""),
        ({"event": "spamreport"}, "complaint"),
        ({"event": "delivered"}, ""),
    ],
)
def test_a_report_about_our_mail(event, stopped):
    _, users = game_at_a_play()
    report = [event | {"smtp-id": only_mail().extra_headers["Message-ID"]}]
    assert post("sendgrid/tracking/", report, content_type="application/json") == 200
    users[1].refresh_from_db()
    assert users[1].mail_stopped == stopped
