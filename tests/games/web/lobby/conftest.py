import pytest
from django.test import Client

from games.models import Game
from games.services import lobby
from tests.accounts.support import use_mail_server
from tests.helpers import make_user


@pytest.fixture(autouse=True)
def _site(db, quick_computers):
    pass


@pytest.fixture
def as_user():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def host():
    return make_user("North")


@pytest.fixture
def room(host):
    """A game for four that only its host has joined."""
    return Game.objects.get(pk=lobby.create_game(host, lobby.GameOptions()))


@pytest.fixture
def mail_server(settings, smtp_server):
    return use_mail_server(settings, smtp_server)
