from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.careful import careful_move
from games.bots.levels import Duty, Level
from games.engine.scoring import Ending
from games.models import Game, Hand
from games.selectors.thinking import PATIENCE
from games.services import computers, own_seat
from games.services.thinking import think_next
from games.tasks import think_task
from tests.helpers import start_game


@pytest.fixture
def asked(db, monkeypatch):
    """The view and level of each move that a computer is asked for."""
    calls = []

    def choose(view, level, seed):
        calls.append((view, level))
        return careful_move(view)

    monkeypatch.setattr(computers, "choose_move", choose)
    return calls


def waiting_game(level=Level.HARD, since=timedelta(0), **options):
    game, users = start_game(bots=1, **options)
    game.seats.filter(user=None).update(computer_level=level, think_at=timezone.now() - since)
    return game, users[0]


def order_of_moves(step):
    order = []
    while step() is not False and len(order) < Hand.objects.exclude(passed="").count():
        moved = Hand.objects.exclude(passed="").exclude(round__game__in=order)
        order.append(moved.get().round.game)
    return order


@pytest.mark.parametrize("step", [think_next, lambda: think_task(0)], ids=["embedded", "Celery"])
def test_quick_levels_go_first_then_tables_with_someone_at_them(asked, step):
    unwatched, _ = waiting_game(since=timedelta(seconds=30))
    watched, looker = waiting_game()
    overdue, _ = waiting_game(since=PATIENCE)
    quick, _ = waiting_game(Level.MEDIUM)
    own_seat.mark_seen(watched.pk, looker)

    assert order_of_moves(step) == [quick, overdue, watched, unwatched]


def test_the_quick_lane_never_searches(asked):
    waiting_game()
    quick, _ = waiting_game(Level.EASY)

    assert order_of_moves(lambda: think_next(quick_only=True)) == [quick]


def test_a_persons_seat_gets_the_careful_stand_in(asked):
    game, _ = start_game()
    game.seats.filter(position=0).update(out_of_time=True, think_at=timezone.now())
    think_next()

    assert [level for _, level in asked] == [Duty.STAND_IN]


def test_a_computer_is_told_that_the_time_limit_makes_this_the_last_round(asked):
    game, _ = waiting_game(ending=Ending(time=timezone.now() + timedelta(days=1)))
    Game.objects.filter(pk=game.pk).update(end_time=timezone.now())
    think_next()

    assert [view.ending for view, _ in asked] == [Ending(rounds=1)]
