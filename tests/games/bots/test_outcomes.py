from datetime import UTC, datetime

import pytest

from games.bots.outcomes import win_chance, worth
from games.engine.scoring import Ending
from tests.games.bots.rounds import random_states, view_of

START = random_states(players=4, seed=0)[0]


@pytest.mark.parametrize(
    ("totals", "chance"), [((10, 11, 40, 77), 1), ((11, 11, 40, 77), 1), ((12, 11, 40, 77), 0)]
)
def test_at_the_end_the_game_is_won_shared_or_lost(totals, chance):
    assert win_chance(view_of(START), totals) == chance


def test_a_lead_counts_for_more_as_the_end_nears():
    endings = [Ending(time=datetime(2030, 1, 1, tzinfo=UTC)), Ending(rounds=4), Ending(points=45)]
    chances = [win_chance(view_of(START, ending=each), (20, 30, 35, 40)) for each in endings]

    assert 0.25 < chances[0] < chances[1] < chances[2] < 1


def test_taking_points_beats_ending_a_game_that_another_would_win():
    view = view_of(START, totals=(30, 10, 50, 70))

    assert worth(view, (8, 17, 0, 0)) > worth(view, (0, 17, 0, 8))


def test_a_moon_is_best_unless_it_hands_the_game_to_another():
    moon, clean = (25, 0, 0, 0), (0, 25 - 1, 1, 0)
    early, late = view_of(START), view_of(START, totals=(40, 10, 40, 60))

    assert worth(early, moon) > worth(early, clean)
    assert worth(late, moon) < worth(late, clean)


def test_huge_totals_and_targets_do_not_overflow():
    view = view_of(START, ending=Ending(points=10**400))

    assert win_chance(view, (0, 10**6, 10**6, 10**6)) == 1
