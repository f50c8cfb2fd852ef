import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.dominoes import Domino
from games.models import Game, HeldMove, Notice, Seat, SeenSignature
from games.services import absence, mail_settings
from games.services.replies import ANSWERS_A_DAY
from games.sweep import sweep
from tests.helpers import move, start_game, state_of
from tests.mailboxes import CHOICES, game_at_a_play, links_in, new_mail, only_mail, reply_to
from tests.table_pages import Visitor

pytestmark = pytest.mark.django_db

HELD = re.compile(r"^We will (?:play|pass): (.*)$", re.MULTILINE)
CHATTY = "6-4\nSnow again here"


class Turn:
    def __init__(self, **user_fields):
        self.game, self.users = game_at_a_play(**user_fields)
        self.player = self.users[1]
        self.mail = only_mail()

    def reply(self, typed, **headers):
        reply_to(self.mail, typed, **headers)
        return only_mail(self.player)

    @property
    def played(self):
        return "".join(str(play.domino) for play in state_of(self.game).plays[1:2])

    @property
    def chat(self):
        return [line.text for line in self.game.chat.filter(is_announcement=False)]


@pytest.fixture
def turn(clock):
    return Turn()


def press(client, answer, action, **form):
    (url,) = [link for link in links_in(answer) if link.endswith(f"?do={action}")]
    assert client.get(url).status_code == 200
    return client.post(url, {"do": action, **form}, follow=True)


def test_a_likely_move_is_announced_and_made_an_hour_later(turn, clock):
    assert HELD.findall(turn.reply(f"{CHATTY}\nthen lead 5-0").body) == ["6-4"]
    clock.run(minutes=59)
    assert turn.played == ""
    clock.run(minutes=1)
    assert (turn.played, turn.player.seats.get().plan.lead) == ("6-4", Domino(5, 0))
    assert (new_mail(turn.player), turn.chat, HeldMove.objects.count()) == ([], [], 0)


def test_nobody_else_can_tell(turn):
    def visible():
        others = Notice.objects.exclude(user=turn.player)
        # The seat's private version is sent to its own player alone.
        seats = [seat | {"private_version": None} for seat in Seat.objects.values()]
        return seats, [list(rows.values()) for rows in (Game.objects, others, turn.game.chat)]

    before = visible()
    assert "goes to the chat with it" in turn.reply("6-4\nsay Hello\nSnow again here").body
    assert visible() == before


def test_links_act_only_when_their_button_is_pressed(turn, client):
    answer = turn.reply(CHATTY)
    for link in links_in(answer):
        assert client.get(link, follow=True).status_code == 200
    assert (turn.played, turn.chat) == ("", [])
    assert "is played" in press(client, answer, "play").text
    assert press(client, answer, "stop").status_code == 409
    assert turn.played == "6-4"


def test_the_stop_button(turn, client, clock):
    assert "still your move" in press(client, turn.reply(CHATTY), "stop").text
    clock.run(hours=2)
    assert turn.played == ""


def test_an_old_answers_button_cannot_play_a_newer_guess(turn, client):
    first = turn.reply(CHATTY)
    turn.reply("Better go 6-1")
    assert press(client, first, "play").status_code == 409
    assert turn.played == ""


def test_leftover_words_are_posted_by_a_tap_and_only_once(turn, client):
    answer = turn.reply(CHATTY)
    assert "You wrote “Snow again here”" in answer.body
    press(client, answer, "post", words="Snow again!")
    assert press(client, answer, "post", words="Snow again?").status_code == 409
    assert (turn.chat, turn.played) == (["Snow again!"], "")


@pytest.mark.parametrize(
    ("typed", "at_once", "in_the_end"),
    [
        ("Yes please", "6-4", "6-4"),
        ("6-1", "6-1", "6-1"),
        ("Better go 6-1", "", "6-1"),
        ("👍", "", "6-4"),
        *((typed, "", "") for typed in ("stop", "Attendez", "9-3", "status", "say Hello", "duck")),
    ],
)
def test_any_later_reply_replaces_it(turn, clock, typed, at_once, in_the_end):
    reply_to(turn.reply(CHATTY), typed)
    told = "".join(each.body for each in new_mail(turn.player))
    assert turn.played == at_once
    clock.run(hours=1)
    assert turn.played == in_the_end
    assert ("We won't play 6-4" in told, "Nothing was changed" in told) == (not in_the_end, False)


def test_a_move_at_the_table_replaces_it_in_silence(turn, clock):
    turn.reply(CHATTY)
    move(turn.game, turn.player, "6-1")
    clock.run(hours=1)
    assert (turn.played, new_mail(turn.player)) == ("6-1", [])


@pytest.mark.parametrize("passes_at_the_table", [False, True])
def test_a_held_pass(clock, passes_at_the_table):
    game, users = start_game()
    asked = only_mail(users[0])
    hand = CHOICES.search(asked.body)[2].split()
    reply_to(asked, "Je donne le {}, le {} et le {}".format(*hand))
    assert f"We will pass: {' '.join(hand[:3])}\n" in only_mail().body
    if passes_at_the_table:
        move(game, users[0], " ".join(hand[3:6]))
    clock.run(hours=1)
    assert list(map(str, state_of(game).passes[0])) == (
        hand[3:6] if passes_at_the_table else hand[:3]
    )


def near_the_deadline(turn, clock):
    clock.run(hours=36)
    new_mail()
    clock.set(turn.player.seats.get().deadline - timedelta(minutes=10))


def test_the_turn_cannot_time_out_meanwhile_and_its_deadline_stays(turn, clock):
    near_the_deadline(turn, clock)
    deadline = turn.player.seats.get().deadline
    turn.reply(CHATTY)
    clock.run(minutes=30)
    assert (turn.played, turn.player.seats.get().deadline) == ("", deadline)
    clock.run(minutes=30)
    assert (turn.played, turn.player.seats.get().missed_turns) == ("6-4", 0)


def test_holds_cannot_be_renewed_for_ever(turn, clock):
    near_the_deadline(turn, clock)
    for _ in range(2):
        assert HELD.search(turn.reply(CHATTY).body)
        clock.run(minutes=50)
    assert "your time is up" in turn.reply(CHATTY).body
    assert turn.played == ""
    clock.run(minutes=10)
    assert turn.player.seats.get().missed_turns == 1


def test_the_hour_starts_when_the_player_is_told(turn, clock):
    reply_to(turn.mail, CHATTY)
    Notice.objects.filter(kind="answer").update(due_at=timezone.now() + timedelta(hours=3))
    clock.run(hours=3)
    assert HELD.search(only_mail().body)
    clock.run(minutes=59)
    assert turn.played == ""
    clock.run(minutes=1)
    assert turn.played == "6-4"


def test_a_stop_sent_during_an_outage_has_time_to_arrive(turn, clock):
    turn.reply(CHATTY)
    clock.run_after_outage(hours=3)
    assert turn.played == ""
    clock.run(minutes=10)
    assert turn.played == "6-4"


@pytest.mark.parametrize(
    "event",
    [
        lambda turn: Notice.objects.filter(kind="answer").update(status="failed"),
        lambda turn: type(turn.player).objects.update(mail_stopped="bounce"),
        lambda turn: mail_settings.revoke_links(turn.player),
    ],
    ids=["undelivered", "bounced", "revoked"],
)
def test_a_guess_that_the_player_could_not_stop_is_never_played(turn, clock, event):
    turn.reply(CHATTY)
    event(turn)
    clock.run(hours=1)
    assert (turn.played, HeldMove.objects.count()) == ("", 0)


def test_nothing_is_held_that_cannot_be_announced(turn):
    reply_to(turn.mail, CHATTY, Precedence="bulk")
    for _ in range(ANSWERS_A_DAY):
        turn.reply("Lovely weather")
    reply_to(turn.mail, CHATTY)
    assert (new_mail(), HeldMove.objects.count()) == ([], 0)


def test_a_player_with_game_mail_off_is_still_told(turn):
    mail_settings.unsubscribe(turn.player)
    assert HELD.search(turn.reply(CHATTY).body)


def test_it_goes_with_a_player_who_leaves(turn, clock):
    turn.reply(CHATTY)
    absence.leave_seat(turn.game.pk, turn.player)
    clock.set(timezone.now() + timedelta(hours=1))
    sweep()
    assert (turn.played, HeldMove.objects.count()) == ("", 0)


def test_a_pause_keeps_it_from_being_played_and_the_player_hears_why(turn, clock):
    turn.reply(CHATTY)
    absence.pause(turn.game.pk, turn.users[0])
    new_mail()
    clock.run(hours=1)
    assert "We won't play 6-4, as we had said we would.\nThe game is paused" in only_mail().body
    absence.resume(turn.game.pk, turn.users[0])
    clock.run(hours=1)
    assert turn.played == ""


def test_a_stand_in_who_gets_there_first_is_named(turn, clock):
    turn.reply(CHATTY)
    absence.go_away(turn.game.pk, turn.player, Seat.Away.PLAY, timezone.now() + timedelta(2))
    clock.run(minutes=1)
    new_mail()
    clock.run(hours=1)
    assert "A stand-in made that move for you" in only_mail(turn.player).body


def test_an_illegal_guess_is_refused_at_once(turn):
    assert "must follow suit" in turn.reply("Juego el 9-3").body
    assert not HeldMove.objects.exists()


@pytest.mark.parametrize(
    ("below", "is_stopped", "is_learnt"),
    [
        ("--\nHill Farm", False, True),
        ("--\nHill Farm", True, False),
        ("\nBelay that", False, False),
    ],
)
def test_a_signature_is_learnt_from_a_move_that_stood(turn, clock, below, is_stopped, is_learnt):
    turn.reply(f"6-4\n{below}")
    if is_stopped:
        turn.reply("stop")
    clock.run(hours=1)
    new_mail()
    game, _ = start_game(users=[turn.player], players=3)
    asked = only_mail(turn.player)
    reply_to(asked, f"{CHOICES.search(asked.body)[2][:15]}\n{below}")
    assert any(state_of(game).passes) is is_learnt
    assert "Hill" not in str(list(SeenSignature.objects.values()))


def test_a_warning_waits_while_a_move_is_held_and_comes_if_it_is_stopped(turn, client, clock):
    clock.run(hours=35, minutes=30)
    new_mail()
    answer = turn.reply(CHATTY)
    clock.run(minutes=31)
    assert new_mail() == []
    press(client, answer, "stop")
    clock.run(minutes=2)
    new_mail()
    assert Notice.objects.get(kind=Notice.Kind.WARNING).status == Notice.Status.SENT


def test_it_is_not_played_once_the_game_has_ended(turn, clock):
    turn.reply(CHATTY)
    for user in turn.users:
        absence.agree_to_end(turn.game.pk, user)
    clock.run(hours=1)
    assert (turn.played, HeldMove.objects.count()) == ("", 0)


def test_its_own_player_sees_it_at_the_table(turn, client):
    answer = turn.reply(CHATTY)
    assert ['id="held-move"' in Visitor(user, turn.game).look().text for user in turn.users] == [
        *(False, True, False, False)
    ]
    press(client, answer, "stop")
    assert 'id="held-move"' not in Visitor(turn.player, turn.game).look().text
