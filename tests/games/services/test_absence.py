from datetime import timedelta

import pytest

from games.engine.scoring import Ending
from games.models import Game, Hand, Invitation, Move, Notice, Seat, Source
from games.selectors.chat import chat_lines
from games.selectors.recaps import recap
from games.selectors.rounds import finished_record
from games.selectors.tables import player_table
from games.services import absence, account_deletion, chat, lobby, own_seat
from tests.helpers import (
    awaited_users,
    dealt_round,
    make_user,
    move,
    play_on,
    random_round,
    refused,
    start_game,
    state_of,
)


def status(game):
    return Game.objects.get(pk=game.pk).status


def test_the_table_waits_for_a_player_who_asks(clock):
    game, users = start_game(players=3)
    with refused("wait_too_long"):
        absence.go_away(game.pk, users[0], Seat.Away.WAIT, clock.start + timedelta(days=22))
    absence.go_away(game.pk, users[0], Seat.Away.WAIT, clock.start + timedelta(days=10))
    assert game.seats.first().deadline == clock.start + timedelta(days=12)
    clock.run(days=9)
    assert Notice.objects.filter(user=users[0]).count() == 1
    clock.run(days=1)
    assert (game.seats.first().away, game.seats.first().decision) == ("", (1, 0))
    assert list(Notice.objects.filter(user=users[0]).values_list("kind")) == [("turn",)] * 2


def test_a_stand_in_plays_for_a_player_until_the_date(clock):
    game, users = start_game(players=3)
    absence.go_away(game.pk, users[0], Seat.Away.PLAY, clock.start + timedelta(hours=5))
    clock.run(hours=1)
    assert Hand.objects.get(position=0).pass_source == Source.STAND_IN
    clock.run(hours=4)
    assert game.seats.first().is_played_by_person


def test_the_game_pauses_while_no_person_plays(clock):
    game, (user,) = start_game(bots=3)
    absence.go_away(game.pk, user, Seat.Away.PLAY, clock.start + timedelta(days=3))
    clock.run(days=2)
    assert status(game) == Game.Status.PAUSED
    assert not Hand.objects.exclude(passed="").exists()
    clock.run(days=1)
    assert (status(game), awaited_users(game)) == (Game.Status.PLAYING, [user])
    assert Hand.objects.exclude(passed="").count() == 3


def test_the_host_pauses_and_after_a_week_anyone_resumes(clock):
    game, users = start_game(players=3)
    with refused("not_host"):
        absence.pause(game.pk, users[1])
    absence.pause(game.pk, users[0])
    with refused("game_paused"):
        move(game, users[1])
    clock.run(days=6)
    with refused("too_soon_to_resume"):
        absence.resume(game.pk, users[1])
    clock.run(days=1)
    absence.resume(game.pk, users[1])
    assert {seat.deadline for seat in game.seats.all()} == {clock.start + timedelta(days=9)}


def test_a_leaver_is_replaced_by_a_computer_and_then_by_a_friend(clock):
    game, users = start_game(players=3)
    own_seat.save_notes(game.pk, users[0], "private")
    absence.leave_seat(game.pk, users[0], "Friend@Example.test")
    with pytest.raises(Game.DoesNotExist):
        player_table(game.pk, users[0].pk)
    assert Game.objects.get().host == users[1]
    friend, token = make_user(), Invitation.objects.get(email="friend@example.test").token
    lobby.join(token, friend)
    clock.run(seconds=1)
    table = player_table(game.pk, friend.pk)
    assert (table.is_my_move, table.me.notes, table.me.player.position) == (True, "", 0)
    with refused("invitation_used"):
        lobby.join(token, make_user())


def test_a_friend_is_not_told_which_of_the_leavers_plays_were_planned(clock):
    game, users = start_game(random_round(3), random_round(3, number=2, plays=9))
    Move.objects.update(source=Source.PLAN)
    assert player_table(game.pk, users[0].pk).story.played_for
    absence.leave_seat(game.pk, users[0], "friend@example.test")
    lobby.join(Invitation.objects.get().token, friend := make_user())
    inherited = list(Move.objects.values_list("pk", flat=True))

    play_on(game, until=lambda game: len(state_of(game).plays) >= 15)
    Move.objects.update(source=Source.PLAN)
    own = Move.objects.filter(hand__position=0).exclude(pk__in=inherited)
    table = player_table(game.pk, friend.pk)
    assert own
    assert set(map(str, table.story.played_for)) == {move.domino for move in own}
    assert recap(table.game, 1, table.viewer).story.played_for == {}


def test_a_player_cannot_take_a_second_seat(clock):
    game, users = start_game(players=3)
    absence.leave_seat(game.pk, users[0])
    lobby.join(game.seats.first().offer_token, users[1])
    assert game.seats.first().user is None


def test_everyone_must_agree_to_end(clock):
    game, users = start_game(random_round(3), random_round(3, number=2, plays=9))
    absence.agree_to_end(game.pk, users[1])
    absence.agree_to_end(game.pk, users[2])
    absence.decline_to_end(game.pk, users[0])
    absence.agree_to_end(game.pk, users[0])
    assert status(game) == Game.Status.PLAYING
    for user in users[1:]:
        absence.agree_to_end(game.pk, user)
    assert Game.objects.get().end_reason == Game.EndReason.AGREED
    assert tuple(seat.score for seat in game.seats.all()) == random_round(3).scores


def test_a_vanished_host_blocks_nothing_even_with_no_turn_limit(clock):
    game, users = start_game(players=3)
    Game.objects.update(turn_limit=None)
    absence.pause(game.pk, users[0])
    absence.resume(game.pk, users[0])
    host_seat = game.seats.first()
    with refused("too_soon_for_stand_in"):
        absence.call_stand_in(game.pk, users[1], host_seat.pk)
    clock.run(weeks=1)
    absence.call_stand_in(game.pk, users[1], host_seat.pk)
    absence.pause(game.pk, users[1])
    for user in users[1:]:
        absence.agree_to_end(game.pk, user)
    assert status(game) == Game.Status.FINISHED
    assert not game.seats.filter(won=True).exists()


def test_deleting_an_account_breaks_no_game(clock):
    users = [make_user("Leaver"), make_user(), make_user()]
    finished, _ = start_game(random_round(3), ending=Ending(rounds=1), users=users)
    running, _ = start_game(players=3, ending=Ending(rounds=1), users=users)
    waiting = lobby.create_game(users[0], lobby.GameOptions())
    chat.say(running.pk, users[0], "Goodbye")
    account_deletion.delete_account(users[0])
    play_on(running)
    assert running.status == Game.Status.FINISHED
    assert finished_record(finished).players[0] == "Former player"
    assert Game.objects.values_list("status", "name").get(pk=waiting) == (
        "cancelled",
        f"Game {waiting}",
    )
    assert not any("Leaver" in line.author + line.text for line in chat_lines(running.pk))


def test_every_play_from_a_stand_in_seat_is_labelled_so_none_shows_as_forced(clock):
    game, users = start_game(players=3, ending=Ending(rounds=1))
    absence.go_away(game.pk, users[0], Seat.Away.PLAY, clock.start + timedelta(days=1))
    play_on(game)
    sources = Move.objects.filter(hand__position=0).values_list("source", flat=True)
    assert list(sources) == [Source.STAND_IN] * 18


def test_a_leaver_can_take_back_their_own_seat_and_no_other(clock):
    game, users = start_game(players=3)
    for user in users[:2]:
        absence.leave_seat(game.pk, user)
    own, other, _ = game.seats.all()
    with refused("seen_another_hand"):
        lobby.join(other.offer_token, users[0])
    lobby.join(own.offer_token, users[0])
    assert game.seats.first().user == users[0]


def test_a_lone_player_can_end_a_game_that_the_stand_in_has_kept(clock):
    game, (user,) = start_game(bots=3)
    game.seats.update(missed_turns=2)
    clock.miss_a_turn()
    absence.agree_to_end(game.pk, user)
    assert status(game) == Game.Status.FINISHED


def test_a_vote_to_end_lapses_with_the_round_or_when_a_friend_is_invited(clock):
    game, users = start_game(bots=2)
    absence.agree_to_end(game.pk, users[0])
    play_on(game, until=lambda game: game.round_number == 2)
    assert not game.seats.filter(agrees_to_end=True).exists()
    absence.agree_to_end(game.pk, users[0])
    absence.leave_seat(game.pk, users[1], "friend@example.test")
    assert status(game) == Game.Status.PLAYING


def test_everyone_hears_once_that_they_can_end_a_long_pause(clock):
    game, users = start_game(players=3)
    absence.pause(game.pk, users[0])
    clock.run(weeks=1)
    chat.say(game.pk, users[1], "Shall we?")
    assert Notice.objects.filter(kind=Notice.Kind.STILL_PAUSED).count() == 3
    assert Game.objects.get().due_at is None


def test_a_seat_cannot_be_taken_once_time_is_up(clock):
    ending = Ending(time=clock.start + timedelta(hours=1))
    game, users = start_game(random_round(), dealt_round(number=2), ending=ending)
    absence.leave_seat(game.pk, users[0])
    clock.set(ending.time)
    with refused("game_over"):
        lobby.join(game.seats.first().offer_token, make_user())
    account_deletion.delete_account(users[1])
    assert finished_record(game).players[1] == "Former player"
