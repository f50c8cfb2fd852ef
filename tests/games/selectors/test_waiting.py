import pytest
from django.utils import timezone

from games.models import Seat
from games.selectors.waiting import waiting_game_ids
from tests.helpers import make_user, start_game


@pytest.mark.django_db
def test_equal_waits_come_in_the_order_of_their_games():
    user, now = make_user(), timezone.now()
    games = [start_game(users=[user])[0].pk for _ in range(3)]
    seats = [Seat.objects.get(game_id=game_id, user=user) for game_id in games]
    # Stored again in reverse, so that the database's own order would be the wrong one.
    Seat.objects.filter(user=user).delete()
    for seat in reversed(seats):
        seat.pk, seat.awaited_since = None, now
        seat.save()
    assert waiting_game_ids(user.pk) == games
