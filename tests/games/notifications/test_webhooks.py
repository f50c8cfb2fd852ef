import re

import pytest

from games.engine.scoring import Ending
from games.models import Notice
from games.services.webhooks import set_webhook
from tests.helpers import announced, deliver_notices, move, play_on, start_game
from tests.mailboxes import game_at_a_play, new_mail

pytestmark = pytest.mark.django_db
DISCORD = "https://discord.com/api/webhooks/1/secret"
SLACK = "https://hooks.slack.com/services/T1/B1/secret"


def after_a_move(url, next_name="Player 3"):
    game, users = game_at_a_play()
    set_webhook(game.pk, users[0], url)
    users[2].name = next_name
    users[2].save()
    move(game, users[1])
    return game, users


def webhook_notice():
    return Notice.objects.get(channel=Notice.Channel.WEBHOOK)


@pytest.mark.parametrize(("url", "field"), [(DISCORD, "content"), (SLACK, "text")])
def test_the_channel_hears_whose_turn_it_is(service, url, field):
    game, _ = after_a_move(url)
    deliver_notices()
    (post,) = service.posts
    assert post.url == url
    assert post.json[field] == (
        f"Unlucky 7s, Demo game: Waiting for Player 3 to play. "
        f"http://localhost:8000/games/{game.pk}/"
    )


@pytest.mark.parametrize("name", ["@everyone <!channel>", "[a](http://b.test) **c**", "b.test"])
def test_a_name_makes_no_mention_markup_or_link(service, name):
    after_a_move(DISCORD, name)
    deliver_notices()
    payload = service.posts[0].json
    assert not re.search(r"[@<*\[]|b\.test", payload["content"])
    assert payload["allowed_mentions"] == {"parse": []}


def test_only_the_turn_that_still_waits_is_posted(service):
    game, users = after_a_move(SLACK)
    move(game, users[2])
    deliver_notices()
    assert ["Player 4 to play" in post.json["text"] for post in service.posts] == [True]


def test_the_result_is_posted(service):
    game, users = start_game(ending=Ending(rounds=1))
    set_webhook(game.pk, users[0], SLACK)
    play_on(game)
    deliver_notices()
    (post,) = service.posts
    assert re.search(r"wins\. The game ended after 1 round\. Player 1 \d+, ", post.json["text"])


@pytest.mark.parametrize(("answer", "status"), [(307, "failed"), (404, "failed"), (429, "pending")])
def test_a_refusal_is_not_followed_and_hides_the_address(service, answer, status):
    after_a_move(DISCORD)
    service.status = answer
    deliver_notices()
    assert len(service.posts) == 1
    notice = webhook_notice()
    assert (notice.status, notice.last_error) == (status, f"Discord answered {answer}.")


@pytest.mark.parametrize("retry_after", ["600", "599.2", "Mon, 07 Jan 2030 12:10:00 GMT"])
def test_nothing_is_posted_for_as_long_as_the_service_asks(clock, service, retry_after):
    game, users = after_a_move(DISCORD)
    service.status, service.retry_after = 429, retry_after
    deliver_notices()
    service.status = 204
    clock.run(seconds=1)
    move(game, users[2])
    clock.run(seconds=598)
    deliver_notices()
    assert len(service.posts) == 1
    clock.run(seconds=1)
    deliver_notices()
    assert ["Player 4" in post.json["content"] for post in service.posts] == [False, True]


@pytest.mark.parametrize(("url", "answer"), [(DISCORD, 404), (SLACK, 410), (SLACK, 403)])
def test_a_deleted_webhook_is_dropped_and_the_host_is_told(service, url, answer):
    game, users = after_a_move(url)
    service.status = answer
    deliver_notices()
    (told,) = new_mail(users[0])
    assert "no longer accepts this game’s webhook" in told.body
    move(game, users[2])
    deliver_notices()
    game.refresh_from_db()
    assert (game.webhook_url, len(service.posts), announced(game)) == ("", 1, ["webhook_removed"])


def test_a_stored_address_is_checked_again(service):
    game, _ = after_a_move(DISCORD)
    type(game).objects.update(webhook_url="https://example.test/hook")
    deliver_notices()
    assert (service.posts, webhook_notice().status) == ([], "failed")
