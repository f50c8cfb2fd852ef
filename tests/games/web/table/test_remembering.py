from dataclasses import replace

import pytest

from games.engine.dominoes import read_dominoes
from games.engine.scoring import STANDARD_ENDING
from games.engine.views import seat_view
from games.models import Game, Move, Seat, Source
from games.web.table.memory import recall
from games.web.table.status import pass_direction
from games.web.table.tips import tip_for
from tests.helpers import SISTERS, dealt_round, move, random_round, rigged_round, start_game
from tests.table_pages import Visitor, text_of

pytestmark = pytest.mark.django_db

# Player 1 takes 6-0's trick, then both sisters. Player 4 has no 9s.


def test_news_runs_trick_by_trick_from_the_last_look():
    game, users = start_game(SISTERS)
    Seat.objects.update(seen_plays=5)
    text = Visitor(users[2], game).read()
    assert "2 tricks went by: Player 1 took 17 points." in text
    assert "Trick 2 Player 1 took 9 points" in text
    assert "Trick 3 Player 1 took 8 points" in text
    assert "Trick 1 " not in text


def test_with_no_news_the_last_trick_is_recalled():
    game, users = start_game(SISTERS)
    text = Visitor(users[3], game).read()
    assert "Player 1 took the last trick, with 8 points." in text
    assert "Since you last looked" not in text


def test_news_includes_a_round_that_ended_meanwhile():
    first = random_round(seed=1)
    game, users = start_game(first, dealt_round(number=2))
    Seat.objects.update(seen_round=1, seen_plays=44)
    loser = first.scores.index(max(first.scores))
    page = Visitor(users[loser], game)
    assert f"Round 1 is over, and cost you {max(first.scores)} points." in page.read()
    assert "Trick 12 " in page.read()
    assert f'href="/games/{game.pk}/rounds/1/"' in page.look().text


@pytest.mark.parametrize(
    ("source", "told", "others_see"),
    [
        (Source.AUTOMATIC, "Played for you: 8-7.", False),
        (Source.PLAN, "Your plan played 8-7.", False),
        (Source.STAND_IN, "A stand-in played 8-7 for you.", True),
    ],
)
def test_a_player_is_told_what_was_played_for_them(source, told, others_see):
    game, users = start_game(SISTERS)
    Seat.objects.update(seen_plays=8)
    before = Visitor(users[2], game).read()
    Move.objects.filter(domino="8-7").update(source=source)
    assert told in Visitor(users[1], game).read()
    assert (Visitor(users[2], game).read() != before) == others_see


def test_memory_holds_points_out_voids_and_suits():
    view = seat_view(SISTERS, 2, (0,) * 4, None)
    memory = recall(view, ["South", "West", "You", "East"])
    assert memory.points_out == 8
    assert sorted(memory.costly_elsewhere + memory.costly_held) == list(
        read_dominoes("7-0 7-1 7-2 7-3 7-4 7-5 7-6 7-7")
    )
    assert memory.voids == ("East has no 9s.",)
    nines = memory.suit_rows.split("</tr>")[0]
    assert [nines.count(f'"chip {place}"') for place in ("gone", "yours", "out")] == [3, 1, 6]


def test_the_host_can_turn_off_memory_and_its_moon_warning():
    game, users = start_game(SISTERS)
    visitor = Visitor(users[2], game)
    assert "Moon warning: Player 1 has all 17 points" in visitor.read()
    assert "8 more and you shoot the moon" in Visitor(users[0], game).read()
    assert "Points still out: 8" in visitor.read("?open=memory")
    Game.objects.update(memory_aid=False)
    assert "Moon" not in visitor.read("?open=memory")
    assert "still out" not in visitor.read("?open=memory")


def test_notes_are_saved_and_a_refused_draft_is_not_lost():
    game, users = start_game()
    visitor = Visitor(users[0], game)
    form = visitor.form("notes-form", "?open=notes")
    visitor.send(form, notes="North hoards 9s")
    refused = visitor.send(form, notes="long " * 500).text
    assert "Notes have at most 2000 characters." in refused
    assert "long " * 500 in refused
    assert "North hoards 9s" in visitor.read()


def test_a_practice_round_has_a_tip_for_the_decision_at_hand():
    game, users = start_game(rigged_round("6-0", "6-1 6-5", "6-2 6-6", "6-3 6-4"))
    assert "Tip" not in Visitor(users[1], game).read()
    Game.objects.update(is_practice=True)
    tip = "Tip A domino’s higher number is its suit, and 6s were led."
    assert tip in Visitor(users[1], game).read()
    for user, tile in zip(users[1:], ("6-1", "6-6", "6-3"), strict=True):
        if Visitor(user, game).form("move"):
            move(game, user, tile)
    assert "Tip You took the trick" in Visitor(users[2], game).read()


def test_a_pass_is_described_by_its_shortest_way_round():
    assert [pass_direction(distance, 6) for distance in range(1, 6)] == [
        "left",
        "two seats left",
        "across",
        "two seats right",
        "right",
    ]


def test_a_leader_is_not_given_the_same_tip_twice_running():
    state = rigged_round("6-6 6-0 5-5 4-4", "6-1", "6-2 6-3 6-4", "6-5", plays="6-0 6-1 6-2 6-5")
    again = state.play(3, max(state.legal_plays(), key=lambda tile: tile.value == tile.suit))
    first = seat_view(state, 3, (0,) * 4, STANDARD_ENDING)
    led_before = replace(first, tricks=(*first.tricks, again.trick))
    assert tip_for(first) != tip_for(led_before)


def test_saving_a_plan_on_my_turn_says_that_the_move_still_waits():
    game, users = start_game(rigged_round("6-0", "6-1 6-5", "6-2 6-6", "6-3 6-4"))
    for user, is_awaited in ((users[1], True), (users[2], False)):
        visitor = Visitor(user, game)
        page = visitor.send(
            visitor.form("plan-form", "?open=plan"), f"{visitor.url}table/plan/", duck="on"
        )
        assert "Plan saved." in text_of(page)
        assert ("It is still your move" in text_of(page)) == is_awaited
