from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from games.models import Club
from games.services.clubs import founding, membership
from games.services.clubs.locking import catch_up
from tests.clubs import end_game, make_club, open_games, people
from tests.helpers import start_game

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*acts):
    def run(act):
        try:
            return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))


def test_a_whole_table_that_taps_at_once_makes_one_club():
    game, users = start_game(users=people(4))
    end_game(game)
    made = at_once(*(partial(founding.found_club, game.pk, user) for user in users))
    assert set(made) == {Club.objects.get().pk}


def test_workers_that_race_count_and_deal_once():
    club, users = make_club(7)
    for game in open_games(club):
        end_game(game)
    at_once(*[partial(catch_up, club.pk)] * 3, partial(membership.deal_in, club.pk, users[1]))
    club.refresh_from_db()
    assert (club.result_count, club.deal_count, len(open_games(club))) == (2, 2, 2)
