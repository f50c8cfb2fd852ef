from datetime import UTC, datetime, timedelta

import pytest

from games.bots.horizon import with_end_in_sight
from games.bots.search import search_move
from games.engine.dominoes import write_dominoes
from games.engine.scoring import Ending
from tests.games.bots.rounds import random_states, view_of, written_round
from tests.games.bots.test_search import DUCK, HANDS, SEAT_0_TAKES_BOTH_SISTERS, SOME_WORK, TAKE

START = datetime(2030, 1, 1, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.mark.parametrize(
    ("limit", "finish_round", "last"),
    [(19, True, 3), (25, True, 3), (35, True, 4), (35, False, 3), (45, False, 4), (21, False, 3)],
)
def test_the_last_round_follows_from_the_pace(limit, finish_round, last):
    ending = Ending(time=START + limit * DAY, finish_round=finish_round)
    view = view_of(random_states(4, seed=0, number=3)[0], ending=ending)

    assert with_end_in_sight(view, START + 20 * DAY, START).ending == Ending(rounds=last)


@pytest.mark.parametrize("ending", [Ending(points=50), Ending(time=START + 9 * DAY)])
def test_with_no_limit_or_no_pace_to_go_by_nothing_changes(ending):
    view = view_of(random_states(4, seed=0)[0], ending=ending)

    assert with_end_in_sight(view, START + DAY, START) == view


@pytest.mark.parametrize(("now", "expected"), [(START - DAY, TAKE), (START, DUCK)])
def test_once_time_is_up_it_allows_a_moon_that_leaves_it_the_winner(now, expected):
    plays = f"6-0 6-1 6-2 6-3 6-4 6-6 {SEAT_0_TAKES_BOTH_SISTERS} 7-7 7-0 7-1 7-2 7-3 7-4"
    state = written_round(HANDS, f"{plays} 5-3 7-5 7-6 5-0 5-1")
    view = view_of(state, (50, 60, 21, 21, 21, 20), Ending(time=START, finish_round=True))

    assert write_dominoes(search_move(with_end_in_sight(view, now), 0, SOME_WORK)) == expected
