"""A first game is a short one, and its rematch offers the full game."""

import pytest

from games.engine.scoring import SHORT_ENDING, STANDARD_ENDING
from games.models import Game
from games.services import ending, lobby
from tests.helpers import make_user, start_game
from tests.table_pages import Visitor

pytestmark = pytest.mark.django_db


def test_the_short_game_is_ticked_until_its_host_has_had_a_game(client):
    host = make_user()
    client.force_login(host)
    lobby.create_practice_game(host)
    assert 'value="short" checked' in client.get("/games/new/").text
    start_game(users=[host], bots=3)
    assert 'value="full" checked' in client.get("/games/new/").text


@pytest.mark.parametrize(("sent", "wanted"), [({"full": ""}, STANDARD_ENDING), ({}, SHORT_ENDING)])
def test_its_rematch_offers_both_lengths(sent, wanted):
    game, (host,) = start_game(bots=3, ending=SHORT_ENDING)
    ending.agree_to_end(game.pk, host)
    visitor = Visitor(host, game)
    assert "Rematch: the full game, to 77" in visitor.read()
    token = visitor.client.cookies["csrftoken"].value
    visitor.client.post(f"{visitor.url}rematch/", sent | {"csrfmiddlewaretoken": token})
    assert Game.objects.latest("pk").ending == wanted
    assert Game.objects.count() == 2
