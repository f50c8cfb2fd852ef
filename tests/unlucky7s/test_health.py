from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Heartbeat, Notice
from games.sweep import sweep

pytestmark = pytest.mark.django_db


def ago(**span):
    return timezone.now() - timedelta(**span)


def test_a_working_site_is_ok(client, django_assert_num_queries):
    sweep()
    with django_assert_num_queries(2):
        response = client.get("/healthz")
    assert response.status_code == 200
    assert response.json() == {"status": "ok", "database": "ok", "sweep": "ok", "mail": "ok"}


def test_a_stalled_sweep_shows(client):
    assert client.get("/healthz").json()["sweep"] == "has never run"
    Heartbeat.objects.create(swept_at=ago(minutes=10))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["sweep"]) == (503, "stalled for 10 minutes")


@pytest.mark.parametrize(
    ("minutes_overdue", "last_error", "verdict"),
    [(20, "", "old unsent mail: 1"), (-20, "refused", "old unsent mail: 1"), (-20, "", "ok")],
    ids=["nobody is sending", "keeps failing", "held for quiet hours"],
)
def test_old_unsent_mail_shows(client, minutes_overdue, last_error, verdict):
    Notice.objects.create(
        key="turn",
        created_at=ago(hours=5),
        due_at=ago(minutes=minutes_overdue),
        last_error=last_error,
    )
    assert client.get("/healthz").json()["mail"] == verdict


@pytest.mark.parametrize(("addresses", "verdict"), [(1, "ok"), (2, "old unsent mail: 4")])
def test_silence_over_one_address_is_not_the_sites_trouble(client, addresses, verdict):
    for number in range(addresses):
        old = {"sent_to": f"{number}@example.test", "created_at": ago(hours=5)}
        Notice.objects.create(key=f"tried{number}", last_error="timeout", trouble="unclear", **old)
        Notice.objects.create(key=f"in line{number}", due_at=ago(hours=1), **old)
    assert client.get("/healthz").json()["mail"] == verdict


@pytest.mark.parametrize(("minutes", "verdict"), [(1, "ok"), (20, "unreadable for 20 minutes")])
def test_a_mailbox_that_stays_unreadable_shows(client, settings, minutes, verdict):
    settings.IMAP_URL = "imaps://user:password@imap.example.test"
    Heartbeat.objects.create(swept_at=ago(), mailbox_failing_since=ago(minutes=minutes))
    assert client.get("/healthz").json()["mailbox"] == verdict


def test_a_frozen_redis_shows(client, settings, redis_server):
    settings.REDIS_URL = redis_server.url
    assert client.get("/healthz").json()["redis"] == "ok"
    redis_server.freeze()
    assert client.get("/healthz").json()["redis"] == "does not answer"
