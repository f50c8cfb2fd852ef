import re

import pytest

from games.models import Seat
from tests.helpers import awaited_users, move, random_round, start_game
from tests.table_pages import Visitor

pytestmark = pytest.mark.django_db


def attribute(page, name):
    return re.search(f'data-{name}="([^"]*)"', page.text)[1]


def test_a_poll_is_one_query_and_changes_with_the_game(django_assert_num_queries):
    game, users = start_game()
    visitor = Visitor(users[0], game)
    page = visitor.look()
    with django_assert_num_queries(1):
        assert visitor.client.get(attribute(page, "poll")).text == attribute(page, "version")
    move(game, users[1])
    assert visitor.client.get(attribute(page, "poll")).text != attribute(page, "version")


def test_one_games_poll_address_doesnt_open_anothers(client):
    game, users = start_game()
    other, _ = start_game()
    poll = attribute(Visitor(users[0], game).look(), "poll")
    assert client.get(poll.replace(f"/{game.pk}/", f"/{other.pk}/")).status_code == 404


@pytest.mark.parametrize("players", [3, 6])
def test_the_table_takes_few_queries(django_assert_num_queries, players):
    """The session, the user, the seats and the round; then other waiting games, and the chat."""
    game, users = start_game(random_round(players), random_round(players, plays=20, number=2))
    mover = awaited_users(game)[0]
    to_move, waiting = Visitor(mover, game), Visitor(users[users.index(mover) - 1], game)
    with django_assert_num_queries(4):
        to_move.look("?open=plan,memory,notes")
    with django_assert_num_queries(5):
        waiting.look()
    with django_assert_num_queries(6):
        waiting.look("?open=chat")


def test_the_page_polls_quickly_only_while_a_computer_is_to_move():
    with_people, users = start_game()
    with_computers, _ = start_game(users=users[:1])
    assert "data-quick" not in Visitor(users[0], with_people).look().text
    assert "data-quick" in Visitor(users[0], with_computers).look().text


def test_a_visible_tab_reports_what_it_shows(client):
    game, users = start_game(random_round(plays=9))
    Seat.objects.update(seen_plays=0)
    client.force_login(users[0])
    url = f"/games/{game.pk}/table/seen/"
    assert client.post(url, {"round": 1, "plays": "many"}).status_code == 400
    assert client.post(url, {"round": 1, "plays": 9}).status_code == 204
    seat = game.seats.get(user=users[0])
    assert (seat.seen_plays, seat.watching_at is not None) == (9, True)


@pytest.mark.parametrize("query", ["since=0.0", "since=99.9999", "since=x.1", "open=,nothing"])
def test_a_mangled_address_still_gives_the_table(query):
    game, users = start_game(random_round(plays=9))
    assert "Trick 3 of 13" in Visitor(users[0], game).read(f"?{query}")
