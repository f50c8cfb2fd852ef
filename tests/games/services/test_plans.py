from dataclasses import replace

import pytest

from games.engine.dominoes import Domino, read_dominoes
from games.engine.plans import Plan
from games.engine.rounds import Decision
from games.models import Game, Notice, Source
from games.selectors.tables import player_table
from games.services import absence
from games.services.errors import RefusedError
from games.services.plans import change_plan
from games.services.turns import make_move
from tests.helpers import awaited_users, move, play_on, refused, rigged_round, start_game, state_of

pytestmark = pytest.mark.django_db
one = Domino.parse


@pytest.fixture
def table():
    """Seat 1 is to follow 6-0, and everyone after it has a choice."""
    return start_game(rigged_round("6-0", "6-5 6-1", "6-4 6-2", "6-6 6-3 2-0"))


def plan(game, user, **parts):
    return change_plan(game.pk, user, 1, lambda before: replace(before, **parts))


def test_plans_fire_before_anyone_is_told(table):
    game, users = table
    plan(game, users[2], duck=True)
    plan(game, users[3], queued=one("6-6"), queued_trick=1, lead=one("2-0"))
    move(game, users[1], "6-5")
    played = tuple(play.domino for play in state_of(game).plays)
    assert played[:5] == read_dominoes("6-0 6-5 6-4 6-6 2-0")
    assert not Notice.objects.filter(user__in=users[2:], trick_number=1).exists()
    mine = player_table(game.pk, users[3].pk)
    assert mine.story.played_for == {one("6-6"): Source.PLAN, one("2-0"): Source.PLAN}
    assert mine.me.plan == Plan()


def test_a_plan_is_private(table):
    game, users = table
    before = player_table(game.pk, users[1].pk)
    plan(game, users[2], duck=True)
    assert player_table(game.pk, users[1].pk) == before


def test_a_plan_made_after_the_turn_arrived_never_plays(table):
    game, users = table
    move(game, users[1], "6-5")
    with refused("queued_on_own_turn"):
        plan(game, users[2], queued=one("6-4"), queued_trick=1)
    plan(game, users[2], duck=True, follows=(one("6-2"),))
    plan(game, users[3], duck=True)
    absence.pause(game.pk, users[0])
    absence.resume(game.pk, users[0])
    assert awaited_users(game) == [users[2]]


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"lead": one("6-5")}, "6-5 isn't in your hand"),
        ({"follows": read_dominoes("6-6 6-3")}, "Choose one domino to play when 6s are led"),
        ({"queued": one("2-0"), "queued_trick": 1}, "You must follow suit"),
        ({"queued": one("6-6"), "queued_trick": 2}, "nothing was queued"),
    ],
)
def test_an_impossible_plan_is_refused(table, parts, reason):
    game, users = table
    with pytest.raises(RefusedError, match=reason):
        plan(game, users[3], **parts)


def test_a_move_and_its_plan_stand_or_fall_together(table):
    game, users = table
    with refused("not_in_hand", domino="2-0"):
        move(game, users[1], "6-5", then=lambda before: replace(before, lead=one("2-0")))
    assert awaited_users(game) == [users[1]]
    move(game, users[1], "6-5", then=lambda before: replace(before, lead=one("6-1")))
    assert player_table(game.pk, users[1].pk).me.plan == Plan(lead=one("6-1"))


def test_plans_end_with_the_round(table):
    game, users = table
    plan(game, users[3], duck=True)
    play_on(game, until=lambda game: game.round_number == 2)
    assert game.status == Game.Status.PLAYING
    assert not player_table(game.pk, users[3].pk).me.plan
    with refused("plan_round_over"):
        plan(game, users[3], duck=True)


def test_a_repeated_move_from_an_old_round_sets_no_plan(table):
    game, users = table
    move(game, users[1], "6-5")
    play_on(game, until=lambda game: game.round_number == 2)
    with refused("plan_round_over"):
        make_move(game.pk, users[1], Decision(1, 1), [one("6-5")], then=lambda _: Plan(duck=True))
