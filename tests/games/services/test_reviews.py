from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.bots.teaching.review import choices, review
from games.engine.dominoes import BIG_SISTER
from games.engine.rules import Moon, Rules
from games.engine.scoring import STANDARD_ENDING
from games.models import Move, Review, Seat, Source
from games.selectors.home import my_game
from games.selectors.personal import personal_data
from games.selectors.reviews import my_review
from games.services import reviews
from games.services.account_deletion import delete_account
from games.services.thinking import think_next
from games.services.wake import Task, waker
from games.sweep import sweep
from tests.blunders import PLAY, SEAT, STATE, after_the_blunder
from tests.helpers import dealt_round, random_round, refused, start_game

ZEROS = (0,) * 4
CHOICES = [each.play for each in choices(STATE, SEAT, ZEROS, STANDARD_ENDING)]


@pytest.fixture
def blunder(db):
    """A game in its second round, and the player who took their own big sister in the first."""
    game, users = after_the_blunder()
    return game, users[SEAT]


@pytest.fixture
def judged(monkeypatch):
    """The choices that reach the judge, who finds nothing."""
    seen = []
    monkeypatch.setattr(reviews, "judge", seen.append)
    return seen


def work():
    while think_next():
        pass


def mine(game, user, number=1):
    return my_review(my_game(game.pk, user.pk).me, user.pk, number)


def test_it_finds_what_the_command_does_and_is_in_the_players_data(blunder):
    game, user = blunder
    reviews.ask_for_review(game.pk, user, 1)
    work()
    found = mine(game, user).mistakes
    assert list(found) == review(STATE, SEAT, ZEROS, STANDARD_ENDING)
    assert (found[0].play, found[0].played) == (PLAY, BIG_SISTER)
    [kept] = personal_data(user)["reviews"]
    assert (kept["game"], kept["round"], kept["mistakes"][0]["played"]) == (game.pk, 1, "9-7")


def test_it_runs_only_when_asked_for_a_choice_at_a_time_and_once(blunder, judged):
    game, user = blunder
    assert not think_next()
    for done in range(len(CHOICES)):
        reviews.ask_for_review(game.pk, user, 1)
        assert (mine(game, user).judged, mine(game, user).is_running) == (done, True)
        assert think_next()
    reviews.ask_for_review(game.pk, user, 1)
    assert not think_next()
    assert mine(game, user).is_finished
    assert [choice.play for choice in judged] == CHOICES


def test_it_waits_behind_every_turn_and_stays_out_of_the_quick_lane(
    blunder, judged, quick_computers
):
    game, user = blunder
    reviews.ask_for_review(game.pk, user, 1)
    assert not think_next(quick_only=True)
    start_game(bots=3)
    for _ in range(3):
        think_next()
    assert (judged, Seat.objects.exclude(think_at=None).count()) == ([], 0)
    think_next()
    assert len(judged) == 1


def test_the_sweep_finds_what_a_killed_worker_had_leased(
    blunder, judged, monkeypatch, django_capture_on_commit_callbacks
):
    game, user = blunder
    reviews.ask_for_review(game.pk, user, 1)
    think_next()
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "judge", lambda choice: exit())
        with pytest.raises(SystemExit):
            think_next()
    assert not think_next()
    woken = []
    monkeypatch.setattr(waker, "built_in_worker", lambda task, row: woken.append(task))
    with time_machine.travel(timezone.now() + reviews.LEASE + timedelta(seconds=1)):
        with django_capture_on_commit_callbacks(execute=True):
            sweep()
        assert Task.THINK in woken
        work()
    assert [choice.play for choice in judged] == CHOICES


def test_a_fault_stops_it_short_of_a_verdict_until_it_is_asked_for_again(
    blunder, judged, monkeypatch, caplog
):
    game, user = blunder
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "judge", lambda choice: 1 / 0)
        reviews.ask_for_review(game.pk, user, 1)
        work()
    assert (mine(game, user).is_running, mine(game, user).is_finished) == (False, False)
    assert "A review failed" in caplog.text
    reviews.ask_for_review(game.pk, user, 1)
    work()
    assert mine(game, user).is_finished


def test_it_judges_by_the_house_rules_and_the_scores_before_the_round(db, judged):
    rules = Rules(moon=Moon.SUBTRACT, first_round=2)
    first, second = (random_round(number=number, rules=rules) for number in (1, 2))
    game, users = start_game(first, second, dealt_round(number=3, rules=rules))
    reviews.ask_for_review(game.pk, users[0], 2)
    think_next()
    assert (judged[0].view.rules, judged[0].view.totals) == (rules, first.scores)
    assert (judged[0].view.passes_to, judged[0].view.received) == (3, second.passes[1])


def test_only_the_players_own_plays_are_judged(blunder, judged):
    game, user = blunder
    Seat.objects.filter(user=user).update(joined_plays=CHOICES[0])
    Move.objects.filter(position=CHOICES[1] - 1).update(source=Source.STAND_IN)
    reviews.ask_for_review(game.pk, user, 1)
    work()
    assert [choice.play for choice in judged] == CHOICES[2:]


def test_a_round_must_be_finished_and_theirs(blunder):
    game, user = blunder
    for number in (0, 2, 3):
        with refused("round_not_finished"):
            reviews.ask_for_review(game.pk, user, number)
    Seat.objects.filter(user=user).update(joined_round=2)
    with refused("round_not_yours"):
        reviews.ask_for_review(game.pk, user, 1)


def test_it_goes_with_a_deleted_account_even_in_mid_thought(blunder, monkeypatch):
    game, user = blunder
    reviews.ask_for_review(game.pk, user, 1)
    monkeypatch.setattr(reviews, "judge", lambda choice: delete_account(user))
    assert think_next()
    assert not Review.objects.exists()
