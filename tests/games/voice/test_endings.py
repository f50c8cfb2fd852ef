"""A game's turning point is true of its score sheet."""

from dataclasses import replace

import pytest

from games.engine.scoring import Ending, add_scores, moon_shooter, round_scores, winners
from games.selectors.summaries import ScoreLine, score_sheet
from games.selectors.tables import player_table
from games.voice.endings import places, turning_point
from tests.helpers import random_round, start_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    game, users = start_game(random_round(3), ending=Ending(rounds=1))
    return player_table(game.pk, users[0].pk)


def ended(table, *rounds):
    sheet, totals = [], (0, 0, 0)
    for number, taken in enumerate(rounds, start=1):
        totals = add_scores(totals, round_scores(taken))
        sheet.append(ScoreLine(number, round_scores(taken), totals, moon_shooter(taken)))
    players = tuple(
        replace(each, score=total, won=each.position in winners(totals))
        for each, total in zip(table.game.players, totals, strict=True)
    )
    return replace(table.game, players=players), sheet


@pytest.mark.parametrize(
    ("rounds", "told"),
    [
        ([(10, 0, 15), (10, 5, 10)], "Player 2 had the lowest score after every round."),
        (
            [(0, 5, 20), (20, 1, 4), (10, 5, 10)],
            "The game turned in round 2. You took 20 points. Player 2 was never behind again.",
        ),
        (
            [(0, 5, 20), (0, 0, 25)],
            "The game turned in round 2. Player 3 shot the moon. That won it for Player 3.",
        ),
    ],
)
def test_the_turning_point_is_where_the_winner_stopped_trailing(table, rounds, told):
    assert turning_point(*ended(table, *rounds), table.story, viewer=0) == told


def test_a_lone_round_turns_on_its_costliest_trick(table):
    told = turning_point(table.game, score_sheet(table.game.id), table.story)
    costliest = max(table.story.tricks, key=lambda trick: trick.points)
    assert (
        f"trick {costliest.number}. Player {costliest.best.seat + 1} took {costliest.points} "
        in told
    )


def test_a_newcomer_isnt_named_for_the_seats_earlier_moon(table):
    game, sheet = ended(table, (0, 5, 20), (0, 0, 25), (10, 10, 5))
    game = replace(game, players=(*game.players[:2], replace(game.players[2], joined=(3, 0))))
    assert "The moon was shot." in turning_point(game, sheet, table.story)


def test_equal_scores_share_a_place(table):
    game, _ = ended(table, (5, 15, 5))
    assert [(place, each.position) for place, each in places(game)] == [(1, 0), (1, 2), (3, 1)]
