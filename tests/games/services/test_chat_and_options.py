import pytest

from games.models import Game
from games.selectors.chat import chat_lines
from games.selectors.tables import Mark, news_since, player_table, watcher_table
from games.services import chat, host_options, limits, own_seat, webhooks
from games.services.errors import LimitError
from tests.helpers import move, random_round, refused, rigged_round, start_game

pytestmark = pytest.mark.django_db


def test_chat_is_tidied_and_a_double_click_posts_once():
    game, users = start_game()
    for _ in range(2):
        chat.say(game.pk, users[0], " Good\x00 luck \r\nall ")
    assert [(line.author, line.text) for line in chat_lines(game.pk)] == [
        ("Player 1", "Good luck\nall")
    ]
    assert [player_table(game.pk, user.pk).me.chat_read for user in users[:2]] == [1, 0]


def test_chat_has_limits():
    game, users = start_game()
    with refused("message_too_long", LimitError, most=500):
        chat.say(game.pk, users[0], "x" * 501)
    for number in range(limits.CHAT_MESSAGES_A_MINUTE):
        chat.say(game.pk, users[0], str(number))
    with refused("chatting_too_fast", LimitError):
        chat.say(game.pk, users[0], "one more")


def test_the_reading_mark_only_moves_forward_and_within_the_game():
    game, users = start_game(random_round(plays=20))
    for mark in (Mark(1, 20), Mark(1, 3), Mark(2, 0)):
        own_seat.mark_seen(game.pk, users[0], mark)
    assert player_table(game.pk, users[0].pk).me.seen == Mark(1, 20)


def test_news_includes_the_end_of_the_last_round():
    game, users = start_game(random_round(), random_round(number=2, plays=5), auto_play=False)
    table = player_table(game.pk, users[0].pk)
    (ended, last_tricks), (_, new_tricks) = news_since(table, Mark(1, 46))
    assert ended.scores == random_round().scores
    assert [trick.number for trick in last_tricks + new_tricks] == [12, 13, 1, 2]
    assert news_since(table, table.mark) == []


def test_my_own_move_is_not_news():
    game, users = start_game(rigged_round("6-0", "6-5 6-1", "6-4 6-2", "6-6 6-3"))
    move(game, users[1])
    table = player_table(game.pk, users[1].pk)
    assert news_since(table, table.me.moved) == []


def test_a_watcher_gets_no_hand_and_the_link_can_be_revoked():
    game, users = start_game()
    host_options.share_watch_link(game.pk, users[0])
    token = Game.objects.get().watch_token
    table = watcher_table(token)
    assert table.me is None
    assert not hasattr(table.round, "hand")
    host_options.revoke_watch_link(game.pk, users[0])
    with pytest.raises(Game.DoesNotExist):
        watcher_table(token)


@pytest.mark.parametrize(
    ("url", "service"),
    [
        ("https://discord.com/api/webhooks/123/a-b_C", "discord"),
        ("https://hooks.slack.com/services/T1/B2/c3", "slack"),
        ("http://discord.com/api/webhooks/123/abc", None),
        ("https://discord.com.example.test/api/webhooks/123/abc", None),
        ("https://discord.com@example.test/api/webhooks/123/abc", None),
        ("https://discord.com/api/webhooks/123/../../users", None),
    ],
)
def test_only_discord_and_slack_webhooks_are_known(url, service):
    assert webhooks.webhook_service(url) == service


def test_an_unknown_webhook_is_refused():
    game, users = start_game()
    with refused("not_a_webhook"):
        webhooks.set_webhook(game.pk, users[0], "https://example.test/hook")
