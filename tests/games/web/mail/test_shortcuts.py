"""The habit and the leads in turn mail, and behind its links."""

import re

import pytest
from django.core import mail

from games.engine.dominoes import Domino
from games.models import Move, Source
from games.services.habits import choose_habit
from tests.helpers import deliver_notices, move, play_on, rigged_round, start_game
from tests.table_pages import forms_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(settings):
    """Player 3 is to follow, and can stay under 6-5."""
    settings.REPLY_ADDRESS = "play@example.test"
    hands = ("6-0", "6-5 6-1", "6-6 6-4 6-2 5-0 4-0", "6-3 5-1")
    return start_game(rigged_round(*hands, plays="6-0 6-5"), auto_play=False)


def last_mail(user):
    deliver_notices()
    return [each for each in mail.outbox if each.to == [user.email]][-1].body


def link(body, kind):
    return re.search(rf"/{kind}/\w+/", body)[0]


def test_the_link_shows_the_habit_and_only_a_post_takes_it(client, table):
    game, users = table
    body = last_mail(users[2])
    assert "Reply “play safe” to turn it on" in body
    page = client.get(link(body, "shortcuts") + "?habit=on")
    assert "It would play 6-4 now." in text_of(page)
    assert game.seats.get(user=users[2]).plays_safe is None
    page = client.post(link(body, "shortcuts"), {"habit": "on-everywhere"}, follow=True)
    assert "Played safe for you: 6-4." in text_of(page)
    users[2].refresh_from_db()
    assert users[2].habit_choice is None


@pytest.mark.parametrize("is_on", [True, False])
def test_mail_stops_offering_once_it_is_taken_or_declined(table, is_on):
    game, users = table
    choose_habit(game.pk, users[3], is_on)
    move(game, users[2], "6-6")
    play_on(game, lambda game: game.seats.get(user=users[3]).decision)
    body = last_mail(users[3])
    assert "Reply “play safe”" not in body
    assert ("Play safe is on." in body) == is_on


def test_the_page_after_a_move_offers_leads_that_can_be_changed(client, table):
    game, users = table
    page = client.post(link(last_mail(users[2]), "move"), {"domino": "6-2"}, follow=True)
    assert "habit-offer" in forms_of(page)
    form = forms_of(page)["leads"]
    page = client.post(form.action, form.hidden | {"tap": "6-6"}, follow=True)
    assert game.seats.get(user=users[2]).plan.lead == Domino(6, 6)
    assert "Lead 6-6, then" in text_of(page)


def test_a_link_stops_showing_the_hand_at_its_players_next_move(client, table):
    game, users = table
    body = last_mail(users[2])
    move(game, users[2], "6-6")
    move(game, users[3], "6-3")
    move(game, users[2], "5-0")
    for kind, shown in (("move", {"6-6"}), ("shortcuts", set())):
        assert set(re.findall(r"\b\d-\d\b", client.get(link(body, kind)).text)) == shown
    assert client.post(link(body, "shortcuts"), {"habit": "on"}).status_code == 409
    assert game.seats.get(user=users[2]).plays_safe is None


def test_a_rounds_result_leads_the_next_mail_and_the_habits_tricks_are_told(table):
    game, users = table
    choose_habit(game.pk, users[2], True)
    play_on(game, lambda game: game.round_number == 2)
    body = last_mail(users[2])
    outcome, *rows = body.split("\n\n")[1].splitlines()
    assert "ound 1" in outcome
    assert body.count(outcome) == 1
    assert [int(row.split()[0]) for row in rows] == sorted(seat.score for seat in game.seats.all())
    seat = game.seats.get(user=users[2])
    untold = Move.objects.filter(source=Source.HABIT, position__gte=seat.moved_plays)
    for each in untold:
        assert f"You {each.domino} (played safe)" in " ".join(body.split())
