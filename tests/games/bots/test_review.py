import json
from itertools import islice
from random import Random

import pytest

from games.bots.beliefs import worlds
from games.bots.bits import to_dominoes
from games.bots.teaching.drawbacks import Drawback
from games.bots.teaching.review import Mistake, choices, costliest, judge, review
from games.engine.dominoes import BIG_SISTER, Domino
from games.engine.rounds import RoundState
from games.engine.scoring import STANDARD_ENDING
from tests.benchmarks.rig.bot_targets import own_big_sister, planted
from tests.games.bots.rounds import redealt, view_of, written_round
from tests.games.bots.test_search import (
    DUCK,
    HANDS,
    SEAT_0_TAKES_BOTH_SISTERS,
    SEAT_1_TAKES_THE_BIG_SISTER,
    TAKE,
)

STATE, SEAT, PLAY = planted(own_big_sister, 1)
ZEROS = (0,) * 4


def verdict(state, seat, play, totals=ZEROS):
    [choice] = [each for each in choices(state, seat, totals, STANDARD_ENDING) if each.play == play]
    return judge(choice)


def finished(state):
    while not state.is_over:
        state = state.play(state.turn, state.legal_plays()[0])
    return state


def test_it_finds_a_planted_blunder_and_reports_its_progress():
    steps = []
    worst, *_ = review(
        STATE, SEAT, ZEROS, STANDARD_ENDING, progress=lambda *step: steps.append(step)
    )

    assert (worst.play, worst.played, worst.better.suit) == (PLAY, BIG_SISTER, 9)
    assert worst.drawback == Drawback.OWN_SISTER.of(sister=BIG_SISTER)
    assert worst == verdict(STATE, SEAT, PLAY)
    assert worst == Mistake.load(json.loads(json.dumps(worst.stored)))
    assert steps == [(done + 1, len(steps)) for done in range(len(steps))]


def test_it_finds_nine_in_ten_at_three_to_six_seats():
    rounds = [planted(own_big_sister, number) for number in range(10)]
    found = [verdict(state, seat, play, (0,) * len(state.deal)) for state, seat, play in rounds]

    assert sum(map(bool, found)) >= 9


def test_hidden_hands_and_what_came_after_do_not_change_a_verdict():
    then = RoundState.restore(STATE.number, STATE.deal, STATE.passes, STATE.plays[: PLAY - 1])
    expected = verdict(STATE, SEAT, PLAY)
    for world in islice(worlds(view_of(then), Random(0)), 0, 100, 40):
        other = redealt(then, list(map(to_dominoes, world.hands)))
        assert other.hands != then.hands
        assert verdict(finished(other.play(SEAT, BIG_SISTER)), SEAT, PLAY) == expected


@pytest.mark.parametrize(
    ("sisters", "played", "totals", "expected"),
    [
        (SEAT_1_TAKES_THE_BIG_SISTER, TAKE, (0,) * 6, (DUCK, 2)),
        (SEAT_1_TAKES_THE_BIG_SISTER, DUCK, (0,) * 6, None),
        (SEAT_0_TAKES_BOTH_SISTERS, DUCK, (0,) * 6, (TAKE, 23)),
        (SEAT_0_TAKES_BOTH_SISTERS, TAKE, (0,) * 6, None),
        (SEAT_1_TAKES_THE_BIG_SISTER, TAKE, (61, 50, 30, 50, 50, 31), None),
    ],
    ids=["needless points", "a duck", "a moon let by", "a moon stopped", "points to stay in"],
)
def test_the_cost_is_in_points_and_a_sound_play_gets_silence(sisters, played, totals, expected):
    plays = f"6-0 6-1 6-2 6-3 6-4 6-6 {sisters} 7-7 7-0 7-1 7-2 7-3 7-4 5-3 7-5 7-6 5-0 5-1"
    mistake = verdict(written_round(HANDS, f"{plays} {played}"), 5, 30, totals)

    assert (mistake and (str(mistake.better), mistake.cost)) == expected


def test_taking_a_sister_on_the_way_to_a_likely_moon_is_no_mistake():
    hand = "9-9 9-8 9-7 9-1 8-8 8-7 8-6 7-7 7-6 7-5 6-1 5-5 4-4"
    state = written_round(
        [hand, "6-6 9-3", "6-0 9-2", "6-2 9-4"], "6-0 6-2 6-1 6-6 9-3 9-2 9-4 9-7"
    )

    assert verdict(state, 0, 8) is None


def test_only_the_three_costliest_are_kept():
    mistakes = [
        Mistake(play, BIG_SISTER, Domino(9, 0), cost, None, None)
        for play, cost in enumerate([2, 9, 3, 4])
    ]

    assert [each.cost for each in costliest([None, *mistakes])] == [9, 4, 3]
