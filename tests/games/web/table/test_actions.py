"""Plans, hints, chat, and the ways past a table that is held up."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Notice, Seat
from games.selectors.tables import player_table
from games.services import absence, chat
from games.voice import hints
from tests.helpers import rigged_round, run_computers, start_game, state_of
from tests.table_pages import Visitor, forms_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    """Player 2 is to follow 6-0, and Player 3 comes next."""
    return start_game(rigged_round("6-0", "6-1 6-5", "6-2 6-6 9-7 8-7 5-0", "6-3 6-4"))


def test_a_lone_person_gets_a_hint_from_the_worker(quick_computers):
    game, users = start_game(bots=3)
    visitor = Visitor(users[0], game)
    assert "Thinking…" in text_of(visitor.send(visitor.form("hint")))
    run_computers()
    me = player_table(game.pk, users[0].pk).me
    assert f"{hints.suggestion(me.hint, True)} {hints.reason(me.hint_reason, [])}" in visitor.read()
    assert visitor.look().text.count('"tag hint"') == 3
    assert state_of(game).passes[0] == ()


def test_there_is_no_hint_against_people(table):
    game, users = table
    assert Visitor(users[1], game).form("hint") is None


def test_chat_counts_unread_messages_until_they_are_marked(table):
    game, users = table
    speaker, reader = Visitor(users[0], game), Visitor(users[1], game)
    speaker.send(speaker.form("chat-form", "?open=chat"), text="Who has the big sister?")
    assert "Table talk 1 new" in reader.read()
    assert "Who has the big sister?" in reader.read("?open=chat")
    assert "1 new" not in text_of(reader.send(reader.form("chat-read", "?open=chat")))


def test_a_refused_message_stays_in_its_box(table):
    game, users = table
    speaker = Visitor(users[0], game)
    page = speaker.send(speaker.form("chat-form", "?open=chat"), text="x" * 501)
    assert "at most 500 characters" in text_of(page)
    assert forms_of(page)["chat-form"].values("text") == ["x" * 501]


def test_the_deadline_is_in_the_readers_zone(time_machine):
    time_machine.move_to("2027-03-01T10:00:00+00:00", tick=False)
    game, users = start_game(time_zone="Asia/Tokyo")
    assert "You have until Wed 19:00." in Visitor(users[0], game).read()
    assert "Player 2 has until Wed 19:00." in Visitor(users[0], game).read()


def test_a_nudge_goes_once(table):
    game, users = table
    visitor = Visitor(users[0], game)
    form = visitor.form(f"wait-{game.seats.get(user=users[1]).pk}")
    assert "Nudged" in text_of(visitor.send(form))
    assert "already been nudged" in text_of(visitor.send(form))
    assert Notice.objects.filter(kind=Notice.Kind.NUDGE).count() == 1


def test_after_a_week_with_no_limit_a_stand_in_can_be_called(table):
    game, users = table
    week_ago = timezone.now() - timedelta(days=8)
    seat = game.seats.get(user=users[1])
    Seat.objects.filter(pk=seat.pk).update(
        deadline=None, awaited_since=week_ago, clock_from=week_ago
    )
    visitor = Visitor(users[0], game)
    url = f"{visitor.url}table/stand-in/{seat.pk}/"
    assert url in visitor.look().text
    visitor.send(visitor.form(f"wait-{seat.pk}"), to=url)
    assert "A stand-in is playing for you." in Visitor(users[1], game).read()


@pytest.mark.parametrize("choice", Seat.Away.values)
def test_one_tap_ends_an_absence(table, choice):
    game, users = table
    absence.go_away(game.pk, users[2], Seat.Away(choice), timezone.now() + timedelta(days=9))
    visitor = Visitor(users[2], game)
    assert "absent" not in forms_of(visitor.send(visitor.form("absent")))
    assert game.seats.get(user=users[2]).away == ""


def test_a_paused_game_has_no_move_form_and_its_host_can_resume(table):
    game, users = table
    absence.pause(game.pk, users[0])
    host, mover = Visitor(users[0], game), Visitor(users[1], game)
    assert mover.form("move") is None
    assert "The host can resume it" in mover.read()
    host.send(host.form("paused"))
    assert mover.form("move")


def test_players_answer_a_proposal_to_end(table):
    game, users = table
    visitors = [Visitor(user, game) for user in users]
    absence.agree_to_end(game.pk, users[0])
    assert "ending" not in forms_of(visitors[1].send(visitors[1].form("ending")))
    absence.agree_to_end(game.pk, users[0])
    for visitor in visitors[1:]:
        page = visitor.send(visitor.form("ending"), to=f"{visitor.url}table/end/agree/")
    assert "to end the game early. No round had been scored." in text_of(page)
    assert Game.objects.get().status == Game.Status.FINISHED


def test_the_title_shows_the_turn_and_unread_talk(table):
    game, users = table
    chat.say(game.pk, users[0], "Your go")
    assert "<title>● Your turn · (1) Demo game" in Visitor(users[1], game).look().text
    assert "<title>Demo game" in Visitor(users[0], game).look().text
