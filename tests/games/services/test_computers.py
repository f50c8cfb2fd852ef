from datetime import timedelta

import pytest

from games.bots.teaching.reasons import reason_for_pass
from games.models import Hand, Seat
from games.selectors.tables import player_table
from games.services import computers
from tests.helpers import awaited_users, move, refused, run_computers, start_game


def fail(view, level, seed):
    raise ZeroDivisionError


@pytest.mark.parametrize("broken", [fail, lambda view, level, seed: view.unseen[:3]])
def test_a_failing_computer_is_logged_and_still_moves(db, monkeypatch, caplog, broken):
    monkeypatch.setattr(computers, "choose_move", broken)
    game, users = start_game(bots=3)
    run_computers()
    assert Hand.objects.exclude(passed="").count() == 3
    assert awaited_users(game) == users
    assert "hard computer player" in caplog.text


def test_a_move_that_a_dead_worker_had_leased_is_made_later(clock):
    start_game(bots=1)
    Seat.objects.filter(user=None).update(think_at=clock.start + computers.LEASE)
    clock.run(seconds=1)
    assert not Hand.objects.exclude(passed="").exists()
    clock.run(seconds=computers.LEASE / timedelta(seconds=1))
    assert Hand.objects.exclude(passed="").count() == 1


def test_a_lone_person_gets_a_hint_and_no_move_is_made_for_them(clock):
    game, (user,) = start_game(bots=3)
    computers.ask_for_hint(game.pk, user)
    assert player_table(game.pk, user.pk).me.hint_is_coming
    run_computers()
    table = player_table(game.pk, user.pk)
    assert (len(table.me.hint), table.me.hint_is_coming, table.is_my_move) == (3, False, True)
    assert table.me.hint_reason == reason_for_pass(table.me.view, table.me.hint)
    move(game, user)
    me = player_table(game.pk, user.pk).me
    assert (me.hint, me.hint_reason) == ((), None)


def test_a_hint_that_fails_is_logged_and_still_names_a_move(db, monkeypatch, caplog):
    monkeypatch.setattr(computers, "hint", lambda view, seed: 1 / 0)
    game, (user,) = start_game(bots=3)
    computers.ask_for_hint(game.pk, user)
    computers.think(Seat.objects.get(user=user).pk)
    me = player_table(game.pk, user.pk).me
    assert me.view.allows(me.hint)
    assert "A hint failed" in caplog.text


def test_there_are_no_hints_against_people(db):
    game, users = start_game(bots=2)
    with refused("hints_are_off"):
        computers.ask_for_hint(game.pk, users[0])
