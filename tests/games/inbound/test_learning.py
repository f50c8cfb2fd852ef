"""Help, the rules and hints, by reply."""

import pytest
from django.utils.html import strip_tags

from accounts.models import User
from games.engine.rules import Moon, Rules
from games.inbound.reading.commands import read_request
from games.inbound.reading.grammar import ANYONE, Grammar, Kind
from games.inbound.reading.requests import Orders, Word
from games.inbound.reading.spelling import respell
from games.models import Game, Move, Notice
from games.services import lobby
from games.templatetags.mail import reply_examples
from games.voice import house_rules, lessons
from tests.helpers import (
    announced,
    awaited_users,
    dealt_round,
    make_user,
    move,
    play_on,
    run_computers,
    start_game,
    state_of,
)
from tests.invited import invite, mail_to, site_with_mail  # noqa: F401
from tests.mailboxes import CHOICES, game_at_a_play, new_mail, only_mail, reply_to

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("quick_computers")]


def test_help_lists_every_reply_word():
    examples = [example for example, _ in reply_examples()]
    requests = [read_request(example) for example in examples]
    commands = (Grammar(ANYONE).commands(respell(example)) for example in examples)
    kinds = {clause.kind for each in commands if each for clause in each.clauses}

    assert all(isinstance(request, Orders | Word) for request in requests)
    assert set(Word) <= set(requests)
    assert any(getattr(request, "away", None) for request in requests)
    assert set(Kind) - kinds == {Kind.PLAY, Kind.HELP, Kind.NO_DUCK, Kind.ASK_EVERYWHERE}


def test_the_rules_are_the_games_own():
    _, users = start_game(dealt_round(rules=Rules(moon=Moon.SUBTRACT)))

    reply_to(only_mail(users[0]), "rules")

    answer = only_mail()
    assert house_rules.meaning(Moon.SUBTRACT) in " ".join(answer.body.split())
    assert "/rules/" in answer.body
    assert CHOICES.search(answer.body)


def test_a_guest_can_ask_for_the_rules_before_answering():
    host = make_user()
    room = host.seats.get(game=lobby.create_game(host, lobby.GameOptions())).game

    reply_to(invite(room, host), "What are the rules?")
    answer = mail_to()
    reply_to(answer, "yes")

    assert "Whoever holds 6-0 leads it." in answer.body
    assert room.seats.count() == 2


def test_a_hint_is_mailed_as_soon_as_it_is_ready_and_plays_nothing():
    _, users = game_at_a_play(is_beginner=True)
    reply_to(only_mail(), "hint")
    assert new_mail() == []

    run_computers()

    assert f"Try {users[1].seats.get().hint}. " in only_mail().body
    assert Move.objects.count() == 1


def test_no_hint_is_mailed_once_the_move_is_made():
    game, users = game_at_a_play(is_beginner=True)
    reply_to(only_mail(), "hint")

    move(game, users[1])
    run_computers()

    assert new_mail(users[1]) == []


def test_after_a_first_round_hints_among_people_are_the_hosts_option(client):
    game, users = game_at_a_play()
    turn = only_mail()
    reply_to(turn, "hint")
    assert Notice.objects.latest("pk").details["sentences"][0]["code"] == "hints_are_off"
    assert "“hint”" not in turn.body

    client.force_login(users[0])
    client.post(f"/games/{game.pk}/options/hints/", {"on": ""})
    reply_to(only_mail(), "hint")
    run_computers()

    assert announced(game) == ["hints_turned_on"]
    assert only_mail().subject.startswith("Your hint")


def test_a_first_round_explains_each_word_that_it_uses_and_the_second_does_not(client):
    game, users = start_game(is_beginner=True, auto_play=False)
    meanings = {
        "slough": lessons.sloughing(),
        "duck": lessons.ducking(),
        "sister": lessons.sisters(),
        "moon": lessons.moon(game.rules),
    }
    client.force_login(users[0])
    page = client.get(f"/games/{game.pk}/").text
    assert all(each in strip_tags(page) for each in meanings.values())
    assert all(each in page for each in ('id="tip"', "Get a hint"))

    explained = set()
    while state_of(game).number == 1:
        for mail in new_mail():
            text = " ".join(mail.body.split())
            used = {word for word in meanings if word in text}
            assert all(meanings[word] in text for word in used), text
            assert "/rules/" in text
            explained |= used
        move(game, awaited_users(game)[0])

    assert explained >= {"slough", "duck", "sister"}
    assert not any("/rules/" in mail.body for mail in new_mail())
    page = client.get(f"/games/{game.pk}/").text
    assert not any(each in page for each in ('id="tip"', "Get a hint"))


def test_practice_leaves_the_first_round_still_to_come():
    user = make_user(is_beginner=True)

    play_on(Game.objects.get(pk=lobby.create_practice_game(user)))

    assert User.objects.get().is_beginner
