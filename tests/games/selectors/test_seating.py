from datetime import time

import pytest
from django.forms import model_to_dict

from games.models import Game, Seat
from games.selectors.seating import load_seating
from games.services import lobby
from tests.helpers import make_user, start_game

pytestmark = pytest.mark.django_db


def test_the_compiled_query_loads_what_the_orm_would(django_assert_num_queries):
    game, users = start_game(bots=1, quiet_start=time(22), quiet_end=time(8))
    Seat.objects.update(stored_plan={"duck": True})
    load_seating(game.pk)  # The first call in a process goes through the ORM.
    with django_assert_num_queries(1):
        loaded, seats = load_seating(game.pk)
        loaded_users = [seat.user for seat in seats]
    assert loaded_users == [*users, None]
    for row in (loaded, *seats, *loaded_users[:-1]):
        assert model_to_dict(row) == model_to_dict(type(row).objects.get(pk=row.pk))


def test_a_game_that_everyone_left_has_no_seats():
    host = make_user()
    game_id = lobby.create_game(host, lobby.GameOptions())
    lobby.leave_lobby(game_id, host)
    assert load_seating(game_id)[1] == []


@pytest.mark.parametrize("game_id", [0, 10**30])
def test_an_unknown_game_does_not_exist(game_id):
    with pytest.raises(Game.DoesNotExist):
        load_seating(game_id)
