"""What one player saves reaches their own devices alone, and what counts as unread."""

import re

import pytest

from games.engine.plans import Plan
from games.models import ChatMessage, Game
from games.selectors.home import my_game
from games.selectors.tables import player_table
from games.services import absence, chat, host_options, limits, own_seat, plans
from games.voice.announcements import Announcement
from tests.helpers import move, random_round, refused, start_game, state_of
from tests.table_pages import Visitor

pytestmark = pytest.mark.django_db


def poll_address(page):
    return re.search('data-poll="([^"]*)"', page.text)[1]


def save_a_plan(game, user):
    plans.change_plan(game.pk, user, 1, lambda _: Plan(duck=True))


def save_notes(game, user):
    own_seat.save_notes(game.pk, user, "Mind the 9s")


def change_the_pass(game, user):
    state = state_of(game)
    move(game, user, " ".join([str(t) for t in state.deal[0] if t not in state.passes[0]][:3]))


@pytest.mark.parametrize("change", [save_a_plan, save_notes, change_the_pass])
def test_a_private_change_shows_in_its_players_poll_alone(client, change):
    game, users = start_game()
    move(game, users[0])
    host_options.share_watch_link(game.pk, users[0])
    polls = [poll_address(Visitor(user, game).look()) for user in users]
    polls.append(f"/watch/{Game.objects.get().watch_token}/poll/")
    before = [client.get(poll).text for poll in polls]
    change(game, users[0])
    after = [client.get(poll).text for poll in polls]
    assert after[0] != before[0]
    assert after[1:] == before[1:]


def test_a_poll_address_opens_only_its_own_players_version(client):
    game, users = start_game()
    poll = poll_address(Visitor(users[1], game).look())
    own, other = (f"/{game.pk}/{user.pk}/" for user in users[1:3])
    assert client.get(poll.replace(own, other)).status_code == 404
    absence.leave_seat(game.pk, users[1])
    assert client.get(poll).status_code == 404


def test_a_stale_plan_is_refused_unless_it_is_the_saved_one():
    game, users = start_game(random_round(plays=2))
    me = player_table(game.pk, users[0].pk).me
    for _tap in range(2):
        plans.change_plan(game.pk, users[0], 1, lambda _: Plan(duck=True), me.plan_stamp)
    with refused("plan_changed_elsewhere"):
        plans.change_plan(game.pk, users[0], 1, lambda _: Plan(), me.plan_stamp)
    assert game.seats.get(user=users[0]).plan == Plan(duck=True)


def test_without_a_script_refused_notes_keep_what_was_typed():
    game, users = start_game()
    visitor = Visitor(users[0], game)
    notes = visitor.form("notes-form", "?open=notes")
    save_notes(game, users[0])
    page = visitor.send(notes, notes="Typed here")
    assert ">Typed here</textarea>" in page.text
    assert "data-if-overtaken>" in page.text


def test_erased_lines_and_my_own_announcements_arent_unread():
    game, users = start_game()
    for user in users[1:3]:
        chat.say(game.pk, user, "Hello")
    host_options.set_memory_aid(game.pk, users[0], False)
    ChatMessage.objects.filter(author=users[1]).delete()
    for user, unread in ((users[0], 1), (users[3], 2)):
        assert my_game(game.pk, user.pk).unread == unread
        assert f"({unread}) Demo game" in Visitor(user, game).look().text


def test_announcements_dont_fill_the_chat(monkeypatch):
    monkeypatch.setattr(limits, "CHAT_MESSAGES_A_GAME", 2)
    game, users = start_game()
    for is_on in (False, True):
        host_options.set_memory_aid(game.pk, users[0], is_on)
    for text in ("One", "Two"):
        chat.say(game.pk, users[0], text)
    with refused("chat_is_full"):
        chat.say(game.pk, users[0], "Three")


def test_unread_lines_cost_one_query_however_many(django_assert_num_queries):
    game, users = start_game()
    fact = Announcement.came_back().stored
    ChatMessage.objects.bulk_create(
        ChatMessage(game=game, number=number, author=users[1], is_announcement=True, fact=fact)
        for number in range(1, 81)
    )
    Game.objects.update(chat_count=80)
    visitor = Visitor(users[0], game)
    with django_assert_num_queries(5):
        visitor.look()
    assert 'id="line-1"' in visitor.look("?open=chat").text
