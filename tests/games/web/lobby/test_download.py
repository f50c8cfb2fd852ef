"""Downloading your data."""

import json

from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from games.models import Seat
from games.selectors.recaps import record_text
from games.services import chat, downloads, limits, lobby, succession
from tests.helpers import make_user, play_on, random_round, start_game


def download(client):
    return client.get("/settings/data/").getvalue().decode()


def test_a_game_that_i_left_is_there_without_my_successors_secrets(as_user):
    game, (me, *_) = start_game(random_round(), random_round(number=2, plays=30))
    chat.say(game.pk, me, "goodbye")
    heir = make_user("Heir")
    succession.leave_seat(game.pk, me, heir.email)
    lobby.join(game.invitations.get().token, heir)
    chat.say(game.pk, heir, "said later")
    play_on(game, until=lambda game: game.round_number == 3)
    Seat.objects.filter(user=heir).update(notes="noted later", stored_plan={"duck": True})

    text = download(as_user(me))

    (left,) = json.loads(text)["games"]
    assert (left["left"], [each["text"] for each in left["messages"]]) == (True, ["goodbye"])
    assert left["record"]["rounds"] == json.loads(record_text(game.pk))["rounds"][:1]
    assert not [secret for secret in ("later", "duck", "Heir") if secret in text]


def test_more_games_take_no_more_queries(as_user, host):
    client, counts, games = as_user(host), [], []
    for seed in range(3):
        rounds = random_round(seed=seed), random_round(seed=seed, number=2)
        games.append(start_game(*rounds, users=[host])[0])
        with CaptureQueriesContext(connection) as queries:
            text = download(client)
        counts.append(len(queries))

    assert counts[1] == counts[2]
    records = [each["record"] for each in json.loads(text)["games"]]
    assert records == [json.loads(record_text(game.pk)) for game in games]


def test_downloads_are_limited_and_made_one_at_a_time(as_user, host):
    client = as_user(host)
    with downloads._gathering:
        assertContains(client.get("/settings/data/", follow=True), "being prepared")
    for _ in range(limits.DOWNLOADS_AN_HOUR):
        assert json.loads(download(client))["games"] == []

    assertContains(client.get("/settings/data/", follow=True), "Try again in an hour")
