import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.dominoes import write_dominoes
from games.engine.plans import Plan
from games.models import Hand, Move, Source
from games.services import chat, host_options
from tests.helpers import make_user, random_round, reshuffle_hidden, start_game, state_of
from tests.table_pages import Visitor, text_of

pytestmark = pytest.mark.django_db

EVERYTHING = "?open=plan,memory,chat,notes&since=1.0"


def without_tokens(response):
    assert response.status_code == 200
    return re.sub(r'value="\w{64}"', "", response.text)


def shuffle_behind(game, seat):
    state = state_of(game)
    other = reshuffle_hidden(state, seat)
    assert other.hands != state.hands
    for position, (dealt, passed) in enumerate(zip(other.deal, other.passes, strict=True)):
        Hand.objects.filter(position=position).update(
            dealt=write_dominoes(dealt), passed=write_dominoes(passed)
        )


def watch_url(game, host):
    host_options.share_watch_link(game.pk, host)
    game.refresh_from_db()
    return f"/watch/{game.watch_token}/"


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("plays", [None, 2, 17])
def test_pages_dont_change_with_what_their_reader_cant_see(client, players, plays):
    rounds = [random_round(players, plays=plays)] if plays else []
    game, users = start_game(*rounds, players=players)
    visitor, watching = Visitor(users[1], game), watch_url(game, users[0])
    before = without_tokens(visitor.look(EVERYTHING)), without_tokens(client.get(watching))

    shuffle_behind(game, seat=1)
    Move.objects.exclude(hand__position=1).update(source=Source.PLAN)
    for seat in game.seats.exclude(position=1):
        seat.plan, seat.notes = Plan(duck=True), "Secret"
        seat.save()

    assert (
        without_tokens(visitor.look(EVERYTHING)),
        without_tokens(client.get(watching)),
    ) == before


def test_a_watcher_sees_played_dominoes_only_and_no_chat(client):
    game, users = start_game(random_round(plays=6))
    chat.say(game.pk, users[0], "Between us")
    page = client.get(watch_url(game, users[0]) + EVERYTHING)
    drawn = set(re.findall(r'aria-label="(\d-\d)', page.text))
    assert drawn == {str(play.domino) for play in state_of(game).plays}
    assert "Between us" not in page.text
    assert re.findall(r'<form class="(\w+)"|<form', page.text) == ["languages"]


def test_a_revoked_link_stops_the_page_and_its_poll(client):
    game, users = start_game()
    url = watch_url(game, users[0])
    assert client.get(f"{url}poll/").text == str(game.version)
    host_options.revoke_watch_link(game.pk, users[0])
    assert [client.get(each).status_code for each in (url, f"{url}poll/")] == [404, 404]


def test_a_hand_is_never_cached_and_looking_writes_nothing():
    game, users = start_game(random_round(plays=9))
    visitor = Visitor(users[0], game)
    with CaptureQueriesContext(connection) as queries:
        page = visitor.look(EVERYTHING)
        visitor.client.get(f"{visitor.url}table/hint/")
    assert "no-store" in page["Cache-Control"]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_players_text_stays_text(client):
    markup = "<x-b a='\"&amp;>"
    users = [make_user(f"{markup}{number}") for number in range(4)]
    game, _ = start_game(random_round(), random_round(plays=22, number=2), users=users)
    game.name = markup
    game.save()
    game.seats.update(notes=f"</textarea>{markup}", agrees_to_end=True)
    game.seats.filter(position=3).update(agrees_to_end=False)
    chat.say(game.pk, users[1], markup)
    for page in (Visitor(users[0], game).look(EVERYTHING), client.get(watch_url(game, users[0]))):
        assert "<x-b" not in page.text
        assert f"{markup}1" in text_of(page)
