import pytest

from games.engine.scoring import Ending
from games.models import Game, Move
from tests.helpers import (
    awaited_users,
    make_user,
    move,
    random_round,
    rigged_round,
    start_game,
    state_of,
)
from tests.table_pages import Visitor, forms_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def following():
    """Player 2 must follow 6-0 with 6-1 or 6-5."""
    game, users = start_game(rigged_round("6-0", "6-1 6-5 9-7", "6-2 6-6", "6-3 6-4"))
    return game, Visitor(users[1], game), users


def test_three_people_play_to_77_with_nothing_but_the_form():
    game, users = start_game(players=3)
    visitors = {user: Visitor(user, game) for user in users}
    while awaited := awaited_users(game):
        visitor = visitors[awaited[0]]
        form = visitor.form("move")
        count = 4 if form.named("domino")[0]["type"] == "checkbox" else 1
        sent = visitor.client.post(
            form.action, form.hidden | {"domino": form.values("domino")[:count]}
        )
        assert sent.status_code == 302
    game.refresh_from_db()
    scores = list(game.seats.values_list("score", flat=True))
    assert (game.status, max(scores) >= 77) == (Game.Status.FINISHED, True)
    winner = visitors[users[scores.index(min(scores))]]
    assert f"The lowest score was {min(scores)}." in winner.read()
    assert winner.form("move") is None


def test_a_play_offers_the_whole_hand_and_says_why_most_of_it_is_barred(following):
    _, visitor, _ = following
    form = visitor.form("move")
    assert [each["type"] for each in form.named("domino")] == ["radio"] * 13
    assert form.values("domino") == ["6-5", "6-1"]
    assert "You must follow suit: 6s were led" in visitor.read()


def test_a_play_can_go_to_the_pages_own_address_with_either_end_first(following):
    game, visitor, _ = following
    page = visitor.send(visitor.form("move"), to=visitor.url, domino="5-6")
    assert str(state_of(game).plays[1].domino) == "6-5"
    assert "move" not in forms_of(page)
    assert "Waiting for Player 3 to play" in text_of(page)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"domino": "9-7"}, "You must follow suit"),
        ({"domino": "6-6"}, "6-6 isn't in your hand."),
        ({"domino": ["6-1", "6-5"]}, "Choose exactly 1 domino."),
        ({}, "Choose exactly 1 domino."),
        ({"domino": "<b>six"}, "“<b>six” isn't a domino."),
        ({"domino": "6-1", "trick": "2"}, "That isn't the move that the game is waiting for."),
        ({"domino": "6-1", "round": "9" * 30}, "That form was incomplete"),
        ({"domino": "6-1", "trick": "²"}, "That form was incomplete"),
    ],
)
def test_a_bad_move_gets_its_reason_and_changes_nothing(following, fields, reason):
    game, visitor, _ = following
    before = state_of(game)
    page = visitor.send(visitor.form("move"), **fields)
    assert reason in text_of(page)
    assert "move" in forms_of(page)
    assert state_of(game) == before


def test_a_move_out_of_turn_is_refused(following):
    game, _, users = following
    early = Visitor(users[2], game)
    page = early.send(
        early.form("notes-form", "?open=notes"), early.url, round=1, trick=1, domino="6-6"
    )
    assert "It isn't your turn." in text_of(page)
    assert Move.objects.count() == 1


def test_a_double_click_plays_once_and_a_second_tab_is_too_late(following):
    _, visitor, _ = following
    form = visitor.form("move")
    visitor.send(form, domino="6-1")
    assert 'role="alert"' not in visitor.send(form, domino="6-1").text
    assert "Too late: 6-1 has already been played" in text_of(visitor.send(form, domino="6-5"))
    assert Move.objects.count() == 2


def test_a_short_pass_keeps_its_ticks():
    game, users = start_game()
    visitor = Visitor(users[0], game)
    form = visitor.form("move")
    two = form.values("domino")[:2]
    page = visitor.send(form, domino=two)
    assert "Choose exactly 3 dominoes." in text_of(page)
    assert forms_of(page)["move"].values("domino", having="checked") == two


def test_a_pass_can_be_changed_in_another_form_until_the_last_player_has_passed():
    game, users = start_game()
    visitor = Visitor(users[0], game)
    assert "Pass 3 to Player 2" in visitor.read()
    hand = visitor.form("move").values("domino")
    forms = forms_of(visitor.send(visitor.form("move"), domino=hand[:3]))
    assert "move" not in forms
    assert forms["change-pass"].values("domino", having="checked") == hand[:3]
    visitor.send(forms["change-pass"], domino=hand[3:6])
    for user in users[1:]:
        move(game, user)
    assert "Too late" in text_of(visitor.send(forms["change-pass"], domino=hand[:3]))
    assert [str(tile) for tile in state_of(game).passes[0]] == hand[3:6]
    assert "You gave Player 2" in visitor.read()


def test_the_next_waiting_game_is_offered_after_a_move():
    game, users = start_game()
    start_game(users=users)
    visitor = Visitor(users[0], game)
    form = visitor.form("move")
    page = visitor.send(form, domino=form.values("domino")[:3])
    assert 'href="/next">Next game <small>1 waiting on you' in page.text


def test_a_shared_win_names_both_and_offers_a_rematch():
    game, users = start_game(random_round(), ending=Ending(rounds=1))
    game.seats.update(score=10, won=False)
    game.seats.filter(position__in=(0, 2)).update(score=3, won=True)
    page = Visitor(users[2], game).look()
    assert "You share the win with Player 1 The game ended after 1 round." in text_of(page)
    assert f'action="/games/{game.pk}/rematch/"' in page.text


@pytest.mark.parametrize("action", ["", "plan", "hint", "chat", "notes", "seen", "back", "nudge/1"])
def test_someone_elses_game_is_not_found(client, action):
    path = f"table/{action}/" if action else ""
    game, _ = start_game()
    client.force_login(make_user())
    fields = {"round": 1, "trick": 0, "plays": 0, "text": "Hello"}
    assert client.post(f"/games/{game.pk}/{path}", fields).status_code == 404
    assert client.post(f"/games/{10**30}/{path}", fields).status_code == 404
    assert client.get(f"/games/{game.pk}/").status_code == 404


def test_a_signed_out_player_is_asked_to_sign_in(client):
    game, _ = start_game()
    assert client.get(f"/games/{game.pk}/").url == f"/accounts/login/?next=/games/{game.pk}/"
