"""A link that is opened after someone else has made its move."""

import re

import pytest
from django.test import Client

from games.models import Move, Source
from games.services import absence
from tests.games.services.conftest import clock  # noqa: F401
from tests.helpers import move, start_game, state_of
from tests.mailboxes import game_at_a_play, move_link, new_mail, only_mail
from tests.table_pages import forms_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def time_out(clock):  # noqa: F811
    return clock.miss_a_turn


def kept_seats(game):
    return list(game.seats.filter(kept_by_stand_in=True).values_list("position", flat=True))


def test_one_missed_play_names_the_stand_in_and_has_no_seat_to_offer(client, time_out):
    game, _ = game_at_a_play()
    link = move_link(only_mail())
    time_out()
    page = client.get(link)
    assert f"A stand-in played {state_of(game).plays[1].domino} for you." in text_of(page)
    assert "The seat is yours" in page.text
    assert "take-back" not in forms_of(page)


@pytest.mark.parametrize(
    ("source", "told"),
    [(Source.PLAN, "Your plan played 6-4."), (Source.AUTOMATIC, "Played for you: 6-4.")],
)
def test_a_planned_or_automatic_play_is_not_told_as_mine(client, source, told):
    game, users = game_at_a_play()
    link = move_link(only_mail())
    move(game, users[1], "6-4")
    Move.objects.filter(domino="6-4").update(source=source)
    assert told in text_of(client.get(link))


def test_one_tap_takes_back_that_seat_and_no_other(client, time_out):
    game, _ = game_at_a_play()
    link = move_link(only_mail())
    game.seats.filter(position=1).update(missed_turns=2)
    time_out()
    game.seats.filter(position=3).update(kept_by_stand_in=True)
    form = forms_of(client.get(link))["take-back"]
    assert kept_seats(game) == [1, 3]
    for _ in range(2):
        page = client.post(form.action, form.hidden, follow=True)
        assert "You have your seat back." in page.text
        assert (kept_seats(game), "take-back" in forms_of(page)) == ([3], False)
    assert game.chat.filter(fact__code="came_back").count() == 1


def test_a_missed_pass_names_the_stand_in_but_not_the_dominoes(client, time_out):
    game, users = start_game(auto_play=False)
    link = move_link(only_mail(users[0]))
    for user in users[1:]:
        move(game, user)
    game.seats.filter(position=0).update(missed_turns=2)
    time_out()
    page = client.get(link)
    assert "A stand-in passed for you." in page.text
    assert "take-back" in forms_of(page)
    on_the_table = {str(play.domino) for play in state_of(game).plays}
    assert set(re.findall(r"\b\d-\d\b", text_of(page))) == on_the_table


def test_the_mail_about_a_kept_seat_gives_it_back_without_signing_in(client, time_out):
    game, users = game_at_a_play()
    game.seats.filter(position=1).update(missed_turns=2)
    time_out()
    (mail,) = [each for each in new_mail(users[1]) if "stand-in has" in each.subject]
    link = move_link(mail)
    plays = state_of(game).play_count
    assert client.post(link, {"domino": "9-3"}).status_code == 409
    client.post(link, forms_of(client.get(link))["take-back"].hidden)
    assert (kept_seats(game), state_of(game).play_count) == ([], plays)


def test_a_finished_game_has_no_seat_to_give_back(client):
    game, users = game_at_a_play()
    link = move_link(only_mail())
    game.seats.filter(position=1).update(kept_by_stand_in=True)
    for user in (users[0], *users[2:]):
        absence.agree_to_end(game.pk, user)
    page = client.post(link, {"take_back": "1"}, follow=True)
    assert "The game is over." in page.text
    assert "seat back" not in page.text
