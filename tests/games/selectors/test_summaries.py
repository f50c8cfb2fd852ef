import pytest

from games.selectors.tables import player_table
from tests.helpers import make_user, start_game


@pytest.mark.django_db
def test_names_are_told_apart_and_cannot_reorder_a_line():
    users = [make_user(name) for name in ("North", "north", "You", "شرق")]
    game, _ = start_game(users=users)
    names = [player.name for player in player_table(game.pk, users[0].pk).game.players]
    assert names == ["North", "north (2)", "You (2)", "شرق\N{LEFT-TO-RIGHT MARK}"]
