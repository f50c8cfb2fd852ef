"""The page behind a mail's link: help before the move, and what follows it."""

import re

import pytest
from django.test import Client

from games.engine.habit import danger
from games.engine.scoring import Ending
from games.models import ChatMessage
from tests.helpers import awaited_users, move, random_round, run_computers, start_game, state_of
from tests.mailboxes import game_at_a_play, move_link, new_mail, only_mail
from tests.table_pages import forms_of, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("quick_computers")]


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


def said():
    return list(ChatMessage.objects.filter(is_announcement=False).values_list("author", "text"))


def test_it_shows_what_followed_and_takes_chat_until_the_players_next_move(client):
    game, users = game_at_a_play()
    link = move_link(only_mail())
    assert client.post(link, {"say": "Too soon"}).status_code == 409
    client.post(link, {"domino": "6-6"})
    move(game, users[2], "6-5")

    page = text_of(client.post(link, {"say": "<b>Mine</b>"}, follow=True))
    assert "You 6-6, Player 3 6-5" in page
    assert "Waiting for Player 4 to play" in page
    assert "Your message is in the table’s chat." in page

    move(game, users[3], "6-3")
    move(game, users[1], "9-3")
    stale = client.post(link, {"say": "Too late"})
    assert (stale.status_code, stale.context["afterwards"]) == (409, None)
    assert said() == [(users[1].pk, "<b>Mine</b>")]


def test_a_refused_message_is_kept_in_its_box(client):
    game_at_a_play()
    link = move_link(only_mail())
    client.post(link, {"domino": "6-6"})

    page = client.post(link, {"say": "x" * 5000})

    assert (page.status_code, said()) == (409, [])
    assert forms_of(page)["say"].values("say") == ["x" * 5000]
    assert "too late" not in page.text


@pytest.mark.parametrize(("rounds", "told"), [(1, "The game is over."), (2, "Round 1 is over")])
def test_the_last_move_of_a_round_shows_how_it_ended(client, rounds, told):
    game, _ = start_game(random_round(plays=44), ending=Ending(rounds=rounds), auto_play=False)
    while (state := state_of(game)).number == 1 and not state.is_over:
        [mover] = awaited_users(game)
        link = move_link(only_mail(mover))
        client.post(link, {"domino": str(state.legal_plays()[0])})

    assert told in client.get(link).text


def test_it_leads_to_the_next_waiting_game_but_does_not_open_it(client):
    _, users = game_at_a_play()
    link = move_link(only_mail())
    assert 'id="onward"' not in client.post(link, {"domino": "6-4"}, follow=True).text
    other, _ = start_game(users=users)

    page = client.get(link)

    onward = re.search(r'id="onward"[^>]* href="([^"]+)"', page.text)[1]
    assert f"/games/{other.pk}/" in onward
    sign_in = client.get(onward, follow=True)
    assert sign_in.wsgi_request.path == "/accounts/login/"


def test_a_hint_is_given_for_the_links_own_move_alone(client):
    game, users = game_at_a_play(is_beginner=True)
    link = move_link(only_mail())

    assert "Refresh" in client.post(link, {"hint": ""}, follow=True).headers
    run_computers()
    page = client.get(link)
    assert f"Try {users[1].seats.get().hint}." in text_of(page)
    assert "Refresh" not in page.headers

    for user, domino in zip(users[1:], ["6-6", "6-5", "6-3"], strict=True):
        move(game, user, domino)
    client.post(link, {"hint": ""})
    assert users[1].seats.get().think_at is None


@pytest.mark.parametrize("is_beginner", [True, False])
def test_only_a_beginner_is_offered_a_pass_in_one_tap(client, is_beginner):
    game, users = start_game(is_beginner=is_beginner)
    link = move_link(new_mail(users[0])[0])

    offered = forms_of(client.get(link)).get("suggested-pass")

    assert bool(offered) == is_beginner
    if offered:
        client.post(offered.action, {"domino": offered.values("domino")})
        state = state_of(game)
        assert set(state.passes[0]) == set(sorted(state.deal[0], key=danger)[-3:])
