import pytest
from django.utils import translation

from games.selectors.tables import player_table
from tests.helpers import make_user, start_game


@pytest.mark.django_db
def test_names_are_told_apart_and_cannot_reorder_a_line():
    users = [make_user(name) for name in ("North", "north", "You", "شرق")]
    game, _ = start_game(users=users)
    names = [player.name for player in player_table(game.pk, users[0].pk).game.players]
    assert names == ["North", "north (2)", "You (2)", "شرق\N{LEFT-TO-RIGHT MARK}"]


@pytest.mark.django_db
def test_nobody_is_mistaken_for_the_reader_in_their_own_language():
    users = [make_user(name) for name in ("North", "Du", "You")]
    game, _ = start_game(users=users)
    with translation.override("de"):
        assert list(player_table(game.pk, users[0].pk).names)[1:3] == ["Du (2)", "You"]
