"""Positions where the right play is certain, so the hard level must find it."""

import pytest

from games.bots import trials
from games.bots.players import role_move
from games.bots.playouts import Role, play_out
from games.bots.search import FIRST_LOOK, careful_search_move, search_move
from games.bots.styles import BEGINNERS
from games.engine.dominoes import Domino, write_dominoes
from tests.games.bots.rounds import view_of, written_round

SOME_WORK = 20_000

HANDS = [
    "6-6 9-9 9-0 8-8 7-7 5-3 5-4",
    "6-0 9-7 8-7 7-0 7-5",
    "6-1 9-1 8-0 7-1 7-6",
    "6-2 9-2 8-1 7-2 5-0",
    "6-3 9-3 8-2 7-3 5-1",
    "6-4 9-4 8-3 7-4 5-2 5-5",
]
SEAT_0_TAKES_BOTH_SISTERS = "9-9 9-7 9-1 9-2 9-3 9-4  8-8 8-7 8-0 8-1 8-2 8-3"
SEAT_1_TAKES_THE_BIG_SISTER = "9-0 9-7 9-1 9-2 9-3 9-4  8-7 8-0 8-1 8-2 8-3 8-8"
DUCK, TAKE = "5-2", "5-5"


def last_word(sisters, totals=None):
    """Seat 5 may take the round's last two points, or leave them to seat 0."""
    plays = f"6-0 6-1 6-2 6-3 6-4 6-6  {sisters}  7-7 7-0 7-1 7-2 7-3 7-4  5-3 7-5 7-6 5-0 5-1"
    view = view_of(written_round(HANDS, plays), totals)
    return write_dominoes(search_move(view, 0, SOME_WORK))


def test_it_ducks_when_nothing_else_is_at_stake():
    assert last_word(SEAT_1_TAKES_THE_BIG_SISTER) == DUCK


def test_it_takes_points_to_stop_a_moon():
    assert last_word(SEAT_0_TAKES_BOTH_SISTERS) == TAKE


def test_it_allows_a_moon_that_ends_the_game_with_itself_ahead():
    assert last_word(SEAT_0_TAKES_BOTH_SISTERS, totals=(50, 60, 21, 21, 21, 20)) == DUCK


@pytest.mark.parametrize(("own_total", "expected"), [(31, TAKE), (29, DUCK)])
def test_it_ends_the_game_only_when_it_would_win(own_total, expected):
    totals = (61, 50, 30, 50, 50, own_total)

    assert last_word(SEAT_1_TAKES_THE_BIG_SISTER, totals) == expected


@pytest.mark.parametrize("number", [1, 4], ids=["pass", "no pass"])
def test_it_shoots_the_moon_with_a_hand_made_for_it(number):
    hand = "9-9 9-8 9-7 9-6 8-8 8-7 8-6 7-7 7-6 7-5 6-6 5-5 4-0"
    state = written_round([hand, "6-0", "", ""], number=number)
    while not state.is_over:
        view = view_of(state)
        if view.seat == 0:
            move = search_move(view, 0, SOME_WORK)
        else:
            move = role_move(view, Role(BEGINNERS[0]))
        state = state.move(view.seat, move)

    assert state.scores == (0, 25, 25, 25)


def test_a_stand_in_starts_no_moon_with_the_same_hand():
    hand = "9-9 9-8 9-7 9-6 8-8 8-7 8-6 7-7 7-6 7-5 6-6 5-5 4-0"
    view = view_of(written_round([hand, "6-0", "", ""], number=1))
    loser = Domino(4, 0)

    assert loser in search_move(view, 0, SOME_WORK)
    assert loser not in careful_search_move(view, 0, SOME_WORK)


def test_a_clear_answer_takes_less_work(monkeypatch):
    plays = f"6-0 6-1 6-2 6-3 6-4 6-6 {SEAT_1_TAKES_THE_BIG_SISTER} 7-7 7-0 7-1 7-2 7-3 7-4"
    view, played_out = view_of(written_round(HANDS, f"{plays} 5-3 7-5 7-6 5-0 5-1")), []
    monkeypatch.setattr(trials, "play_out", lambda *given: played_out.append(1) or play_out(*given))
    early, work = search_move(view, 0), len(played_out)

    assert search_move(view, 0, stops_early=False) == early
    assert work == 2 * FIRST_LOOK < (len(played_out) - work) / 5
