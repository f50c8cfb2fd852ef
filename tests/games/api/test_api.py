import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import ApiToken
from games.api import access
from games.engine.dominoes import write_dominoes
from games.engine.scoring import Ending
from games.models import Hand, Move, Source
from games.records import read_record
from games.services import absence, api_tokens, chat, lobby
from tests.helpers import make_user, move, random_round, reshuffle_hidden, start_game, state_of
from tests.mailboxes import game_at_a_play
from tests.table_pages import text_of

pytestmark = pytest.mark.django_db


class Program:
    def __init__(self, user, game=None, token=None):
        token = token or api_tokens.make_token(user, "Bot")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})
        self.url = f"/api/v1/games/{game.pk}" if game else "/api/v1/games"

    def get(self, path="", **headers):
        return self.client.get(self.url + path, headers=headers)

    def send(self, path, body, method="POST"):
        text = body if isinstance(body, str) else json.dumps(body)
        return self.client.generic(method, self.url + path, text, "application/json")

    def play(self, domino, trick=1):
        return self.send("/moves", {"round": 1, "trick": trick, "dominoes": [domino]})


def error(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def test_a_move_answers_the_decision_and_sending_it_again_is_harmless():
    game, users = game_at_a_play()
    program = Program(users[1], game)
    decision = {"round": 1, "trick": 1, "count": 1, "choices": ["6-6", "6-4", "6-1"]}
    assert program.get().json()["decision"] == decision
    first, again = program.play("4-6"), program.play("6-4")
    assert first.json() == again.json() == program.get().json()
    assert (first.json()["decision"], "6-4" in first.json()["hand"]) == (None, False)
    assert Move.objects.get(domino="6-4").source == Source.API


def test_a_pass_counts_as_made_and_can_be_changed():
    game, users = start_game()
    program = Program(users[0], game)
    view = program.get().json()
    assert view["decision"] == {"round": 1, "trick": None, "count": 3, "choices": view["hand"]}
    for chosen in (view["hand"][:3], view["hand"][3:6]):
        etag = program.get()["ETag"]
        answer = program.send("/moves", {"round": 1, "trick": None, "dominoes": chosen}).json()
        assert (answer["decision"], answer["passed"]) == (None, chosen)
        assert program.get(if_none_match=etag).status_code == 200


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"round": 1, "trick": 1, "dominoes": ["9-3"]}, (409, "must_follow_suit")),
        ({"round": 1, "trick": 1, "dominoes": ["6-5"]}, (409, "not_in_hand")),
        ({"round": 1, "trick": 1, "dominoes": []}, (409, "wrong_count")),
        ({"round": 1, "trick": 2, "dominoes": ["6-4"]}, (409, "wrong_decision")),
        ({"round": 1, "trick": None, "dominoes": ["6-4"]}, (409, "late_pass")),
        ({"round": 1, "trick": 1, "dominoes": ["six"]}, (422, "malformed")),
        ({"round": 1, "dominoes": ["6-4"]}, (422, "malformed")),
        ({"round": True, "trick": 1, "dominoes": ["6-4"]}, (422, "malformed")),
        ("{", (422, "malformed")),
        pytest.param("[" * 50_000, (422, "malformed"), id="deep"),
    ],
)
def test_a_refusal_carries_its_code_and_changes_nothing(body, expected):
    game, users = game_at_a_play()
    assert error(Program(users[1], game).send("/moves", body)) == expected
    assert Move.objects.count() == 1


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("GET", "", ""),
        ("GET", "/chat", ""),
        ("GET", "/record", ""),
        ("POST", "/moves", {"round": 1, "trick": 1, "dominoes": ["6-4"]}),
        ("POST", "/chat", {"text": "Hello"}),
        ("PUT", "/plan", {"round": 1, "duck": True}),
    ],
)
def test_a_game_is_for_its_players_tokens_alone(method, path, body):
    game, users = game_at_a_play()
    stranger, guesser = Program(make_user(), game), Program(users[1], game, token="u7_guess")
    guesser.client.force_login(users[1])
    assert error(stranger.send(path, body, method)) == (404, "not_found")
    assert error(guesser.send(path, body, method)) == (401, "wrong_token")


def test_a_token_opens_no_page():
    game, users = game_at_a_play()
    client = Program(users[1]).client
    for page in ("/settings/", "/settings/tokens/", f"/games/{game.pk}/"):
        assert client.get(page).url.startswith("/accounts/login/")
    assert error(client.post("/api/v1/settings")) == (404, "not_found")


def test_an_unchanged_game_answers_304(django_assert_num_queries):
    game, users = game_at_a_play()
    program = Program(users[2], game)
    etag = program.get()["ETag"]
    with django_assert_num_queries(2):
        assert program.get(if_none_match=etag).status_code == 304
    move(game, users[1])
    assert program.get(if_none_match=etag).json()["is_my_move"]


def test_nothing_depends_on_hidden_dominoes():
    game, users = start_game(random_round(), random_round(number=2, plays=9), auto_play=False)
    program, state = Program(users[1], game), state_of(game)

    def answers():
        responses = [program.get(path) for path in ("", "/chat", "/record")]
        responses.append(program.client.get("/api/v1/games"))
        return [(each.json(), each.get("ETag")) for each in responses]

    before, shuffled = answers(), reshuffle_hidden(state, seat=1)
    assert shuffled.hands != state.hands
    for position, (dealt, passed) in enumerate(zip(shuffled.deal, shuffled.passes, strict=True)):
        hand = Hand.objects.filter(round__number=2, position=position)
        hand.update(dealt=write_dominoes(dealt), passed=write_dominoes(passed))
    assert answers() == before


def test_a_plan_is_read_back_and_played():
    game, users = game_at_a_play()
    program = Program(users[2], game)
    assert program.send("/plan", {"round": 1, "duck": True}, "PUT").json()["plan"]["duck"]
    refusal = program.send("/plan", {"round": 1, "leads": ["9-3"]}, "PUT")
    assert error(refusal) == (409, "not_in_hand")
    move(game, users[1], "6-4")
    assert program.get().json()["tricks"][0]["plays"][2] == {"seat": 2, "domino": "6-2"}


def test_chat_is_read_and_written():
    game, users = game_at_a_play()
    program = Program(users[1], game)
    chat.say(game.pk, users[0], "Hello")
    absence.pause(game.pk, users[0])
    assert program.send("/chat", {"text": "Good luck"}).status_code == 204
    lines = program.get("/chat?after=1").json()
    assert [(each["number"], each["author"]) for each in lines] == [(2, ""), (3, "Player 2")]
    assert error(program.play("6-4")) == (409, "game_paused")


def test_games_are_listed_in_every_state_and_a_record_replays():
    finished, users = start_game(random_round(), ending=Ending(rounds=1))
    playing, _ = start_game(users=users, ending=Ending(time=timezone.now() + timedelta(days=9)))
    waiting = lobby.create_game(users[0], lobby.GameOptions())
    program = Program(users[0])
    listed = [(each["id"], each["status"], each["seat"]) for each in program.get().json()]
    assert listed == [
        (playing.pk, "playing", 0),
        (waiting, "lobby", 0),
        (finished.pk, "finished", 0),
    ]
    assert read_record(program.get(f"/{finished.pk}/record").text).rounds == (random_round(),)
    view = program.get(f"/{waiting}").json()
    assert (view["hand"], view["decision"]) == ([], None)
    assert error(program.get(f"/{waiting}/record")) == (409, "not_started")


def test_an_account_is_limited_in_rate(monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(access, "REQUESTS_A_MINUTE", 2)
    program, other = Program(make_user()), Program(make_user())
    assert [program.get().status_code for _ in range(2)] == [200, 200]
    refusal = program.get()
    assert (error(refusal), other.get().status_code) == ((429, "too_many_requests"), 200)
    time_machine.shift(int(refusal["Retry-After"]))
    assert program.get().status_code == 200


def test_a_token_is_shown_once_stored_hashed_and_revoked(client):
    client.force_login(user := make_user())
    secret = re.search(r"u7_[\w-]+", client.post("/settings/tokens/", {"name": "My bot"}).text)[0]
    program = Program(user, token=secret)
    assert program.get().json() == []
    assert secret not in client.get("/settings/tokens/").text + str(ApiToken.objects.values())
    assert "already have" in text_of(client.post("/settings/tokens/", {"name": "My bot"}))
    revoke = f"/settings/tokens/{ApiToken.objects.get().pk}/revoke/"
    stranger = Client()
    stranger.force_login(make_user())
    stranger.post(revoke)
    assert program.get().status_code == 200
    client.post(revoke)
    assert error(program.get()) == (401, "wrong_token")
