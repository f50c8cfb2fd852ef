"""What a page is given to act out, and who is shown to be at the table."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER
from games.engine.scoring import Ending
from games.models import ChatMessage, Move, Seat, Source
from games.selectors.landings import landings
from games.selectors.tables import Mark, player_table
from games.services import chat, host_options, own_seat
from tests.helpers import SISTERS, awaited_users, dealt_round, move, random_round, start_game
from tests.moons import MOON
from tests.table_pages import Visitor

pytestmark = pytest.mark.django_db


def acted_out(visitor, query):
    found = re.search('<template id="catching-up">.*</template>', visitor.look(query).text, re.S)
    return found[0] if found else ""


def lit(page):
    return re.findall(r'data-seat="(\d)"(?:(?!data-seat).)*?title="at the table now">', page.text)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("seed", range(3))
def test_each_landing_is_the_table_as_it_then_stood(players, seed):
    plays = 2 * players + seed + 1
    game, users = start_game(random_round(players, seed, plays), auto_play=False)
    table = player_table(game.pk, users[0].pk)
    frames = landings(table, Mark(1, 1))
    assert len(frames) == table.mark.plays - 1
    for count, frame in enumerate(frames[: plays - 1], start=2):
        then = random_round(players, seed, count)
        assert frame.round.trick == (then.trick if count % players else then.tricks[-1])
        assert frame.round.sevens_broken == then.sevens_broken
        assert frame.round.awaited == (then.awaited if count % players else ())


def test_a_finished_round_lands_its_ends_with_the_scores_as_they_were():
    game, users = start_game(random_round(), dealt_round(number=2))
    frames = landings(player_table(game.pk, users[0].pk), Mark(1, 0))
    assert sorted({frame.round.trick.number for frame in frames}) == [1, 2, 12, 13]
    assert {frame.game.totals for frame in frames} == {(0, 0, 0, 0)}


def test_landings_dont_tell_how_others_plays_were_made():
    game, users = start_game(random_round(plays=9), auto_play=False)
    visitor = Visitor(users[0], game)
    before = acted_out(visitor, "?shown=1.0")
    for source in (Source.PLAN, Source.AUTOMATIC, Source.MAIL):
        Move.objects.exclude(hand__position=0).update(source=source)
        assert acted_out(visitor, "?shown=1.0") == before != ""


def test_a_sister_falls_when_her_trick_is_taken():
    game, users = start_game(SISTERS, auto_play=False)
    script = acted_out(Visitor(users[1], game), "?shown=1.4")
    moments = re.findall(r'class="moment sister">.*?aria-label="(\d-\d)', script)
    assert moments == [str(BIG_SISTER), str(LITTLE_SISTER)]
    assert "Player 1 takes the big sister" in script


def test_a_moon_rises_for_someone_who_missed_it_and_only_once():
    game, users = start_game(MOON, dealt_round(number=2))
    Seat.objects.update(seen_round=1, seen_plays=40)
    visitor = Visitor(users[1], game)
    assert 'class="moment moon"' in visitor.look().text
    own_seat.mark_seen(game.pk, users[1], Mark(2, 0))
    assert 'class="moment' not in visitor.look().text


def test_only_a_players_latest_fresh_line_is_spoken_at_their_seat():
    game, users = start_game()
    chat.say(game.pk, users[3], "Yesterday")
    ChatMessage.objects.update(created_at=timezone.now() - timedelta(days=1))
    host_options.set_memory_aid(game.pk, users[0], False)
    for text in ("One", "<Two>"):
        chat.say(game.pk, users[2], text)
    spoken = re.findall(
        r'data-speaker="(\d)"[^>]*>(.*?)<', acted_out(Visitor(users[1], game), "?heard=0")
    )
    assert spoken == [("2", "&lt;Two&gt;")]


def test_presence_comes_from_an_open_page_and_can_be_hidden(client, time_machine):
    game, users = start_game()
    viewer, other = Visitor(users[0], game), Visitor(users[2], game)
    poll = re.search('data-poll="([^"]*)"', viewer.look().text)[1]

    def present():
        seats = client.get(poll)["At-Table"].split()
        assert lit(viewer.look()) == seats
        return seats

    move(game, users[1])
    version = client.get(poll).text
    for user in (users[0], users[2]):
        own_seat.mark_seen(game.pk, user)
    assert present() == ["2"]
    other.send(other.form("switches"), hide="")
    assert present() == []
    other.send(other.form("switches"), show="")
    assert present() == ["2"]
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert (present(), client.get(poll).text) == ([], version)


def test_a_watcher_isnt_told_who_is_there(client):
    game, users = start_game()
    host_options.share_watch_link(game.pk, users[0])
    own_seat.mark_seen(game.pk, users[0])
    game.refresh_from_db()
    assert 'class="here"' not in client.get(f"/watch/{game.watch_token}/").text
    assert "At-Table" not in client.get(f"/watch/{game.watch_token}/poll/")


def test_catching_up_within_a_round_costs_no_query(django_assert_num_queries):
    game, _ = start_game(random_round(plays=9), auto_play=False)
    visitor = Visitor(awaited_users(game)[0], game)
    with django_assert_num_queries(4):
        assert acted_out(visitor, "?shown=1.2&heard=0")


def test_the_result_has_a_podium_and_lines_that_name_everyone():
    game, users = start_game(MOON, ending=Ending(rounds=1))
    page = Visitor(users[0], game).look().text
    assert re.findall(r'class="place-(\d)"', page) == ["1", "2", "2", "2"]
    assert "You shot the moon." in page
    lines = re.search("readonly>(.*)</textarea>", page, re.S)[1].splitlines()
    assert (lines[1], lines[-1]) == ("🥇 Player 1 0", "Player 1 shot the moon.")
