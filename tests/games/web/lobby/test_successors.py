"""A player who takes over a seat, on the home page and in the game's history."""

from pytest_django.asserts import assertContains, assertNotContains

from games.services import lobby, succession
from tests.helpers import make_user, play_on, random_round, start_game


def test_a_successor_is_named_only_for_their_own_rounds(as_user):
    game, (leaver, other, *_) = start_game(random_round(plays=36))
    succession.leave_seat(game.pk, leaver)
    heir, client = make_user("Heir"), as_user(other)
    lobby.join(game.seats.exclude(offer_token=None).get().offer_token, heir)
    assertContains(as_user(heir).get("/"), "You join at the next deal")

    play_on(game, until=lambda game: game.round_number == 2)

    assertNotContains(as_user(heir).get("/"), "You join at the next deal")
    for page in ("rounds/1", "rounds/1/replay"):
        assertContains(client.get(f"/games/{game.pk}/{page}/"), "Heir’s seat")
    assertContains(client.get(f"/games/{game.pk}/scores/"), "and its score, in round 2")
