"""The speed targets rest on these counts. Those for pages stand with each page's own tests."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.models import Notice
from games.sweep import sweep
from tests.mailboxes import game_at_a_play

pytestmark = pytest.mark.django_db


def statements(queries):
    verbs = [query["sql"].lstrip("(").split()[0] for query in queries]
    return [verb for verb in verbs if verb not in ("SAVEPOINT", "RELEASE")]


def test_a_move_with_its_outbox_row(client):
    game, users = game_at_a_play()
    client.force_login(users[1])
    with CaptureQueriesContext(connection) as queries:
        client.post(reverse("game", args=[game.pk]), {"round": 1, "trick": 1, "domino": "6-4"})
    assert Notice.objects.latest("pk").user == users[2]
    assert statements(queries) == [*["SELECT"] * 5, "INSERT", *["UPDATE"] * 3, "INSERT"]


def test_an_idle_sweep():
    sweep()
    with CaptureQueriesContext(connection) as queries:
        sweep()
    assert statements(queries) == ["SELECT"] * 7
