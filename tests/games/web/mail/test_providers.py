import base64
import hmac
import json

import pytest
from django.test import Client

from games.models import Notice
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


def post_json(route, data):
    return post(route, data, content_type="application/json")


def signed(fields):
    signature = hmac.new(b"key", b"1once", "sha256").hexdigest()
    return fields | {"timestamp": "1", "token": "once", "signature": signature}


def relayed(raw):
    content = {"email_rfc822": base64.b64encode(raw).decode(), "email_rfc822_is_base64": True}
    return [{"msys": {"relay_message": {"content": content}}}, {"msys": {}}]


RAW_WAYS = {
    "mailgun": lambda raw: post("mailgun/inbound_mime", signed({"body-mime": [raw]})),
    "sendgrid": lambda raw: post("sendgrid/inbound/", {"email": [raw]}),
    "postmark": lambda raw: post_json("postmark/inbound/", {"RawEmail": raw.decode("latin-1")}),
    "sparkpost": lambda raw: post_json("sparkpost/inbound/", relayed(raw)),
}
PARSED_WAYS = {
    "mailgun": lambda headers, text: post(
        "mailgun/inbound_mime",
        signed({"message-headers": json.dumps([*headers.items()]), "body-plain": text}),
    ),
    "sendgrid": lambda headers, text: post(
        "sendgrid/inbound/",
        {
            "headers": "".join(f"{name}:\n {value}\n" for name, value in headers.items()),
            "text": [text.encode("cp1252")],
            "charsets": '{"text": "windows-1252"}',
        },
    ),
    "mailjet": lambda headers, text: post_json(
        "mailjet/inbound/", {"Headers": headers, "Text-part": text}
    ),
    "postmark": lambda headers, text: post_json(
        "postmark/inbound/",
        {
            "FromFull": {"Email": headers["From"]},
            "Headers": [{"Name": name, "Value": value} for name, value in headers.items()],
            "TextBody": text,
        },
    ),
}
MANY_PARAMETERS = "text/plain" + "".join(f'; p{n}="x;"' for n in range(7000))


@pytest.fixture
def turn(settings, monkeypatch):
    """A turn's mail, on a site where anymail is not allowed to parse any."""
    settings.MAILGUN_SIGNING_KEY = "key"
    monkeypatch.delattr("anymail.inbound.AnymailInboundMessage.parse_raw_mime")
    monkeypatch.delattr("anymail.inbound.AnymailInboundMessage.construct")
    game, _ = game_at_a_play()
    message = only_mail()
    message.plays = lambda: state_of(game).play_count - 1
    return message


@pytest.mark.parametrize("way", RAW_WAYS)
def test_raw_mail_meets_our_limits_first(turn, way):
    head = f"From: {turn.to[0]}\nTo: {turn.reply_to[0]}\n".encode()
    too_deep = head + b"Content-Type: message/rfc822\n\n" * 3000 + b"6-4"
    assert (RAW_WAYS[way](too_deep), turn.plays()) == (200, 0)
    wordy = head + f"Message-ID: <2@example.test>\nContent-Type: {MANY_PARAMETERS}\n\n6-4".encode()
    assert (RAW_WAYS[way](wordy), turn.plays()) == (200, 1)


@pytest.mark.parametrize("way", PARSED_WAYS)
def test_mail_that_the_provider_took_apart_meets_them_too(turn, way):
    headers = {"From": turn.to[0], "To": turn.reply_to[0], "Content-Type": MANY_PARAMETERS}
    too_many = headers | {f"X-{n}": "x" for n in range(1000)}
    assert (PARSED_WAYS[way](too_many, "6-4"), turn.plays()) == (200, 0)
    assert (PARSED_WAYS[way](headers, "6–4"), turn.plays()) == (200, 1)


@pytest.mark.parametrize("way", ["mailgun", "sendgrid", "sparkpost"])
def test_raw_mail_keeps_its_own_encoding(turn, way):
    head = f"From: {turn.to[0]}\nTo: {turn.reply_to[0]}\nContent-Type: text/plain; charset=cp1252"
    assert (RAW_WAYS[way](f"{head}\n\n6–4".encode("cp1252")), turn.plays()) == (200, 1)


def test_a_bounce_that_the_provider_took_apart_still_counts(turn):
    parts = {
        "message/delivery-status": "Reporting-MTA: dns; mx\n\nAction: failed\nStatus: 5.1.1\n",
        "text/rfc822-headers": f"Message-ID: {turn.extra_headers['Message-ID']}\n",
    }
    attachments = [
        {"ContentType": kind, "Content": base64.b64encode(text.encode()).decode()}
        for kind, text in parts.items()
    ]
    message = {"FromFull": {"Email": "daemon@example.test"}, "Attachments": attachments}
    assert post_json("postmark/inbound/", message) == 200
    assert Notice.objects.earliest("pk").user.mail_stopped == "bounce"


@pytest.mark.parametrize("provider", ["postmark", "mailjet", "sparkpost"])
@pytest.mark.parametrize("body", ["{", "[1]", "[" * 5000], ids=["broken", "odd", "deep"])
def test_a_post_that_is_not_mail_is_refused(provider, body):
    assert post_json(f"{provider}/inbound/", body) == 400


@pytest.mark.parametrize(
    ("event", "stopped", "status"),
    [
        ({"event": "bounce", "status": "5.1.1", "reason": "550 User unknown"}, "bounce", "failed"),
        ({"event": "bounce", "type": "bounce", "reason": "550 Sender rejected"}, "", "pending"),
        ({"event": "bounce", "type": "blocked", "status": "5.7.1"}, "", "pending"),
        ({"event": "dropped", "reason": "Bounced Address"}, "", "failed"),
        ({"event": "dropped", "reason": "Recipient List over Package Quota"}, "", "pending"),
        ({"event": "spamreport"}, "complaint", "sent"),
        ({"event": "deferred", "response": "451 Try later"}, "", "sent"),
        ({"event": "delivered"}, "", "sent"),
    ],
)
def test_a_report_about_our_mail(event, stopped, status):
    game_at_a_play()
    report = [event | {"smtp-id": only_mail().extra_headers["Message-ID"]}]
    assert post_json("sendgrid/tracking/", report) == 200
    notice = Notice.objects.earliest("pk")
    assert (notice.user.mail_stopped, notice.status) == (stopped, status)
