import pytest
from django.db.models import F

from games.models import Hand, Move, Round, Seat
from games.selectors.audit import fault_in_game
from tests.helpers import random_round, start_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return start_game(random_round(), random_round(number=2, plays=9))[0]


def test_a_sound_game_has_no_fault(game):
    assert fault_in_game(game.pk) == ""


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Seat.objects.update(score=F("score") + 1), "its scores differ"),
        (
            lambda: Round.objects.filter(number=1).update(taken=[0] * 4),
            "round 1: its stored points",
        ),
        (lambda: Seat.objects.update(awaited_round=None), "it is not waiting"),
        (lambda: Move.objects.filter(position=5).delete(), "round 1"),
        (lambda: Hand.objects.filter(position=0).update(dealt="nonsense"), "nonsense"),
        (lambda: Round.objects.filter(number=2).delete(), "its rounds can't be read"),
    ],
)
def test_damage_is_found(game, damage, fault):
    damage()
    assert fault in fault_in_game(game.pk)
