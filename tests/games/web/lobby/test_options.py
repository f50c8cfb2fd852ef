from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, reverse
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Game, Seat
from games.services import absence
from games.web.lobby.urls import one_game
from tests.helpers import make_user, random_round, start_game

WEBHOOK = "https://hooks.slack.com/services/T1/B2/secret"


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2027, 1, 1, 12, tzinfo=UTC)) as traveller:
        yield traveller


@pytest.fixture
def table():
    return start_game(time_zone="Asia/Tokyo")


@pytest.fixture
def game(table):
    return table[0]


@pytest.fixture
def act(as_user, table):
    game, users = table

    def act(route, *args, player=0, method="post", **form):
        send = getattr(as_user(users[player]), method)
        page = send(reverse(route, args=[game.pk, *args]), form, follow=True)
        game.refresh_from_db()
        return page

    return act


@pytest.fixture
def options(act):
    return lambda player=0: act("game_options", player=player, method="get")


def test_away_lasts_until_that_day_begins_in_my_zone(act, game):
    page = act("go_away", choice="wait", back_on="2027-01-10")

    assertContains(page, "away until Sun 10 Jan")
    assertContains(page, reverse("table_back", args=[game.pk]))
    assert game.seats.first().away_until == datetime(2027, 1, 9, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("choice", "day", "reason"),
    [
        ("wait", "2027-02-01", "three weeks at most. For longer"),
        ("play", "9999-12-31", "a year at most"),
        ("play", "0001-01-01", "still to come"),
        ("play", "soon", "Choose the day"),
        ("", "2027-01-10", "Choose whether"),
    ],
)
def test_a_bad_absence_is_explained(act, game, choice, day, reason):
    assertContains(act("go_away", choice=choice, back_on=day), reason)
    assert not game.seats.first().away


def test_others_are_offered_resume_only_after_a_week(act, options, clock):
    assertContains(act("pause", player=1), "Only the host")
    assertContains(act("pause"), ">Resume<")
    assertNotContains(options(1), ">Resume<")

    clock.shift(timedelta(days=8))

    assertContains(options(1), ">Resume<")


def test_a_stand_in_is_offered_only_for_someone_long_gone(options, game, clock):
    Game.objects.update(turn_limit=None)
    Seat.objects.update(deadline=None)
    assertNotContains(options(), "Call a stand-in")

    clock.shift(timedelta(days=8))

    assertContains(options(), "Call a stand-in", count=3)


def test_leaving_can_offer_the_seat_to_a_friend(act, game):
    assertContains(act("leave_seat", player=1, friend="s@"), "isn&#x27;t an email address")
    assert game.seats.filter(user=None).count() == 0

    page = act("leave_seat", player=1, friend="South <s@example.test>")

    assertContains(page, "You have left the game")
    assert game.invitations.get().email == "s@example.test"


def test_any_player_can_offer_a_vacated_seat(act, options, table):
    game, users = table
    absence.leave_seat(game.pk, users[1])
    seat = game.seats.get(user=None)
    assertContains(act("offer_seat", seat.pk, player=2, method="get"), seat.offer_token)

    assertContains(act("offer_seat", seat.pk, player=2, addresses="s@example.test"), "Withdraw")

    assert game.invitations.get().seat == seat
    assertNotContains(options(3), "s@example.test")
    assertContains(act("offer_seat", game.seats.first().pk), "That seat isn")


def test_a_proposal_to_end_shows_who_agrees(options, table):
    game, users = table
    absence.agree_to_end(game.pk, users[2])

    assertContains(options(), "Player 3 would like to end the game now.")


def test_the_watch_link_is_the_hosts_to_share_and_revoke(act, options, game):
    assertContains(act("share_watch_link"), "/watch/")
    assertNotContains(options(1), game.watch_token)

    act("revoke_watch_link")

    assert game.watch_token is None


def test_the_memory_panel_switches_without_toggling(act, game):
    for _ in range(2):
        act("set_memory_aid", off="")
    assert not game.memory_aid

    act("set_memory_aid", on="")
    assert game.memory_aid


def test_a_webhook_is_checked_and_never_shown_again(act, game):
    assertContains(act("set_webhook", url="not a webhook"), "a Discord or Slack webhook")
    assertNotContains(act("set_webhook", url=WEBHOOK), "secret")
    assert game.webhook_url == WEBHOOK

    act("remove_webhook")
    assert game.webhook_url == ""


def paths_of(game_id, patterns=one_game):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from paths_of(game_id, pattern.url_patterns)
        else:
            yield reverse(pattern.name, args=[game_id, *[1] * len(pattern.pattern.converters)])


def test_to_a_stranger_the_game_does_not_exist(as_user, client, game):
    stranger = as_user(make_user())

    for path in (*paths_of(game.pk), *paths_of(10**30)):
        assert stranger.get(path).status_code == stranger.post(path).status_code == 404, path
        assert client.get(path).url.startswith("/accounts/login/"), path


def test_no_get_writes_in_any_state_of_a_game(as_user, room, host):
    playing, _ = start_game(random_round(), users=[host])
    over, _ = start_game(users=[host])
    absence.agree_to_end(over.pk, host)
    client = as_user(host)

    for path in (*paths_of(room.pk), *paths_of(playing.pk), *paths_of(over.pk)):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code in (200, 302, 404), path
        assert all(query["sql"].startswith("SELECT") for query in queries), path
