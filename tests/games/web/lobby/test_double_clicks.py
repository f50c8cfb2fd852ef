"""Both clicks arrive at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from accounts.models import User
from games.models import Game
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)


def click_together(clients, path, form):
    together = threading.Barrier(len(clients))

    def click(client):
        together.wait()
        try:
            return client.post(path, form)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(click, clients))


def test_one_game_is_made(as_user, host):
    form = {"key": "one", "seat_count": 4, "ending": "full", "turn_hours": 48}

    pages = click_together([as_user(host) for _ in range(4)], "/games/new/", form)

    assert {page.url for page in pages} == {f"/games/{Game.objects.get().pk}/"}


def test_one_computer_is_added(as_user, host, room):
    clients = [as_user(host) for _ in range(4)]

    click_together(clients, f"/games/{room.pk}/lobby/computer/", {"level": "easy", "seats_seen": 1})

    assert room.seats.count() == 2


def test_one_account_is_made():
    form = {"name": "North", "email": "north@example.test", "password1": PASSWORD}

    pages = click_together([Client() for _ in range(4)], "/accounts/signup/", form)

    assert {page.status_code for page in pages} <= {200, 302}
    assert User.objects.count() == 1
