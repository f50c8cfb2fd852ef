"""The habit and the suggested leads, by reply."""

import pytest

from games.inbound.reading.commands import read_request
from games.inbound.reading.requests import Habit, Orders
from games.models import Move, Source
from games.voice.plans import read_back
from tests.mailboxes import game_at_a_play, new_mail, only_mail, reply_to


@pytest.mark.parametrize(
    ("typed", "habit"),
    [
        ("play safe", Habit(True)),
        ("Yes, play it safe for me please!", Habit(True)),
        ("9-3 and play safe", Habit(True)),
        ("Play safe in all my games", Habit(True, in_all_games=True)),
        ("Ask me", Habit(False)),
        ("stop playing safe", Habit(False)),
        ("ask me in all my games", Habit(False, in_all_games=True)),
    ],
)
def test_the_habit_is_read(typed, habit):
    assert read_request(typed).habit == habit


@pytest.mark.parametrize(
    "typed",
    ["don't play safe", "play safe?", "I'll play safe, 9-3", "play safe, ask me", "ask me later"],
)
def test_the_habit_is_not_guessed(typed):
    request = read_request(typed)
    assert not isinstance(request, Orders)
    assert not getattr(request, "orders", Orders()).habit


@pytest.mark.django_db
def test_play_safe_is_explained_and_ask_me_ends_it():
    game, users = game_at_a_play()
    turn = only_mail()
    reply_to(turn, "play safe")
    answer = only_mail()
    assert "This move is still yours to make." in answer.body
    assert "It plays the first of these" in answer.body
    assert users[1].seats.get().plays_safe
    reply_to(turn, "6-4, ask me")
    assert any("Play safe is off for this game." in each.body for each in new_mail())
    assert users[1].seats.get().plays_safe is False
    assert Move.objects.filter(round__game=game, source=Source.MAIL).count() == 1


@pytest.mark.django_db
def test_leads_are_planned_with_a_move_and_cost_no_mail():
    _, users = game_at_a_play()
    reply_to(only_mail(), "6-4 and plan leads")
    assert len(users[1].seats.get().plan.leads) == 2
    assert len(new_mail()) == 1


@pytest.mark.django_db
def test_an_answer_that_goes_anyway_names_the_leads():
    _, users = game_at_a_play()
    reply_to(only_mail(), "6-4 and plan leads, play safe")
    assert read_back(users[1].seats.get().plan) in " ".join(only_mail(users[1]).body.split())
