from datetime import UTC, datetime

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.engine.scoring import Ending
from games.models import Game, Seat
from games.services import absence, chat, invitations, lobby
from tests.helpers import make_user, move, random_round, start_game


def finished_game(users, seed=0):
    return start_game(random_round(seed=seed), users=users, ending=Ending(rounds=1))[0]


def test_a_stranger_gets_the_front_page(client):
    assertContains(client.get("/"), "Start a game")


def test_games_that_wait_on_me_come_first_in_the_order_of_next(as_user):
    first, users = start_game()
    passed, _ = start_game(users=users)
    second, _ = start_game(users=users)
    move(passed, users[0])
    client = as_user(users[0])

    page = client.get("/")

    assert [mine.game.id for mine in page.context["home"].my_move] == [first.pk, second.pk]
    assertContains(page, "Waiting for Player 2, Player 3 and Player 4")
    assert client.get("/next").url == client.get("/next/").url == f"/games/{first.pk}/"


def test_next_leads_home_when_nothing_waits(as_user, host):
    assertContains(as_user(host).get("/next", follow=True), "No game is waiting for you")


def test_deadlines_are_in_my_zone(as_user):
    _, users = start_game(time_zone="Asia/Tokyo")
    Seat.objects.update(deadline=datetime(2031, 1, 6, 20, tzinfo=UTC))

    assertContains(as_user(users[0]).get("/"), "7 Jan, 05:00")


def test_unread_messages_are_counted(as_user):
    game, users = start_game()
    chat.say(game.pk, users[1], "Hello")
    chat.say(game.pk, users[1], "Anyone there?")

    assertContains(as_user(users[0]).get("/"), "2 new messages")
    assertNotContains(as_user(users[1]).get("/"), "new message")


def test_players_text_stays_text(as_user):
    user = make_user("<i>North</i>")
    lobby.create_game(user, lobby.GameOptions(name="<u>Sunday</u>"))

    page = as_user(user).get("/")

    assertContains(page, "&lt;u&gt;Sunday")
    assertNotContains(page, "<i>North")


def test_an_invitation_to_my_address_is_shown(as_user, room, host):
    guest = make_user()
    invitations.invite(room.pk, host, guest.email)

    assertContains(as_user(guest).get("/"), room.invitations.get().token)
    assertNotContains(as_user(make_user()).get("/"), "invites you")


def test_an_unverified_address_collects_no_invitations(as_user, room, host, mail_server):
    guest = make_user(verified=False)
    invitations.invite(room.pk, host, guest.email)

    assertNotContains(as_user(guest).get("/"), "invites you")


def test_finished_games_are_paged_latest_first(as_user, host):
    games = [finished_game([host]).pk for _ in range(12)]
    client = as_user(host)

    def shown(page):
        return [mine.game.id for mine in client.get("/", {"page": page}).context["home"].finished]

    assert shown(1) + shown(2) == games[::-1]
    assert shown("x") == shown("-1") == shown("9" * 30) == shown(1)
    assert shown(3) == []


@pytest.mark.parametrize("count", [1, 10])
def test_home_takes_six_queries_however_many_games(as_user, count, django_assert_num_queries):
    users = [make_user() for _ in range(4)]
    for _ in range(count):
        start_game(users=users)
        finished_game(users)
        invitations.invite(lobby.create_game(users[1], lobby.GameOptions()), users[1], users[0])
    client = as_user(users[0])

    with django_assert_num_queries(6):
        client.get("/")


def test_results_count_wins_and_standings_from_finished_games(as_user):
    users = [make_user(name) for name in ("North", "East", "South", "West")]
    scores = [random_round(seed=seed).scores for seed in range(5)]
    for seed in range(5):
        finished_game(users, seed)
    undecided, _ = start_game(users=users)
    for user in users:
        absence.agree_to_end(undecided.pk, user)
    practice = finished_game(users[:1])
    Game.objects.filter(pk=practice.pk).update(is_practice=True)

    results = as_user(users[0]).get("/results/").context["results"]

    assert (results.games, results.rounds) == (5, 5)
    assert results.wins == sum(each[0] == min(each) for each in scores)
    assert results.points_a_round == sum(each[0] for each in scores) / 5
    east = results.standings[0]
    assert (east.name, east.games) == ("East", 5)
    assert east.ahead == sum(each[0] < each[1] for each in scores)
    assert east.behind == sum(each[0] > each[1] for each in scores)
