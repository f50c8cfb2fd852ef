import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from games.engine.dominoes import Domino, read_dominoes
from games.engine.plans import Plan
from games.engine.scoring import Ending
from games.services import absence
from tests.helpers import move, play_on, rigged_round, start_game, state_of
from tests.mailboxes import CHOICES, game_at_a_play, links_in, new_mail, only_mail, reply_to

pytestmark = pytest.mark.django_db


def plan_of(user):
    return user.seats.get().plan


def plays(game):
    return [str(play.domino) for play in state_of(game).plays]


def at_my_lead():
    """Returns the game, its players, and Player 2's mails for tricks 1 and 2."""
    game, users = game_at_a_play()
    first = only_mail()
    for user, domino in zip(users[1:], ["6-6", "6-5", "6-3"], strict=True):
        move(game, user, domino)
    return game, users, first, only_mail()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("9-3", "You must follow suit"),
        ("6-5", "6-5 isn't in your hand"),
        ("6-4 6-1", "A play is one domino, and you named 6-4 and 6-1"),
        ("pass 6-4", "asked for a play, not a pass"),
        ("Not the 6-4", "Which do you want?"),
        ("6-4 or 6-1", "Which do you want?"),
        ("", "looks empty"),
        ("Lovely weather", "No move could be read"),
        ("6-4 then lead 9-9", "9-9 isn't in your hand"),
        ("6-4 then queue 5-0", "queued only for a trick that is open"),
        ("6-4\nsay " + "word " * 200, "at most 500 characters"),
    ],
)
def test_a_bad_reply_changes_nothing_and_can_be_sent_again(typed, reason):
    game, users = game_at_a_play()
    turn = only_mail()
    reply_to(turn, typed)
    answer = only_mail()
    assert reason in answer.body
    assert CHOICES.findall(answer.body) == [("You can play", "6-6 6-4 6-1")]
    assert (answer.reply_to, plays(game), plan_of(users[1])) == (turn.reply_to, ["6-0"], Plan())
    reply_to(answer, "6-1")
    assert plays(game) == ["6-0", "6-1"]


def test_a_short_pass_is_told_the_number():
    _, users = start_game()
    turn = only_mail(users[0])
    reply_to(turn, CHOICES.search(turn.body)[2][:7])
    assert "Choose exactly 3 dominoes" in only_mail().body


def test_a_late_reply_cannot_play_a_later_trick():
    game, _, first, second = at_my_lead()
    reply_to(first, "9-3")
    answer = only_mail()
    assert "Too late: 6-6 has already been played" in answer.body
    assert (len(plays(game)), answer.reply_to) == (4, second.reply_to)


def test_a_paused_game_says_so_and_the_address_works_afterwards():
    game, users = game_at_a_play()
    turn = only_mail()
    absence.pause(game.pk, users[0])
    new_mail()
    reply_to(turn, "6-4")
    answer = only_mail()
    assert "The game is paused" in answer.body
    assert not CHOICES.search(answer.body)
    absence.resume(game.pk, users[0])
    reply_to(answer, "6-4")
    assert plays(game) == ["6-0", "6-4"]


def test_status_help_and_say_work_with_an_old_address():
    game, _, first, second = at_my_lead()
    reply_to(first, "status")
    status = only_mail()
    assert CHOICES.findall(status.body) == CHOICES.findall(second.body)
    assert (status.reply_to, "Scores" in status.body) == (second.reply_to, True)
    reply_to(first, "help")
    assert "“duck” plans" in only_mail().body
    reply_to(first, "say Well played")
    assert (game.chat.get().text, new_mail()) == ("Well played", [])


def test_the_result_takes_a_last_word_but_no_move():
    game, users = start_game(ending=Ending(rounds=1))
    play_on(game)
    result = only_mail(users[0])
    reply_to(result, "say Good game")
    assert game.chat.get().text == "Good game"
    reply_to(result, "9-3")
    assert "didn't ask for a move" in only_mail().body


def test_a_receipt_is_sent_to_those_who_want_one():
    _, users = game_at_a_play(move_receipts=True)
    reply_to(only_mail(), "6-4")
    receipt = only_mail(users[1])
    assert "You played 6-4.\n\nWaiting for Player 3" in receipt.body


def test_a_move_and_a_plan_go_together():
    game, users = game_at_a_play()
    reply_to(only_mail(), "6-6 then lead 5-0")
    move(game, users[2])
    move(game, users[3])
    assert plays(game)[4] == "5-0"


def test_a_plan_alone_is_read_back_and_the_turn_still_waits():
    game, users = game_at_a_play()
    turn = only_mail()
    reply_to(turn, "slough 9-7")
    answer = only_mail()
    assert "When I can't follow, slough 9-7." in answer.body
    assert "still waits" in answer.body
    reply_to(turn, "lead 6-4")
    assert (plays(game), plan_of(users[1]).lead) == (["6-0"], Domino(6, 4))


def test_plans_add_up_until_they_are_cleared():
    game, users = game_at_a_play()
    turn = only_mail()
    move(game, users[1], "6-1")
    for typed in ("duck", "slough 9-7 8-7", "if 5s are led play 5-0", "follow with 5-4 and 9-3"):
        reply_to(turn, typed)
    wanted = Plan(follows=read_dominoes("5-4 9-3"), sloughs=read_dominoes("9-7 8-7"), duck=True)
    assert plan_of(users[1]) == wanted
    assert "still waits" not in new_mail(users[1])[-1].body
    reply_to(turn, "clear plan")
    assert plan_of(users[1]) == Plan()
    assert "You have no plan now" in only_mail().body


def test_lead_is_a_play_only_in_reply_to_the_mail_that_asks_for_a_lead():
    game, users, first, second = at_my_lead()
    reply_to(first, "lead 5-0")
    assert (len(plays(game)), plan_of(users[1]).lead) == (4, Domino(5, 0))
    reply_to(second, "lead 5-4")
    assert plays(game)[4:] == ["5-4"]


def test_slough_is_a_play_when_the_player_cannot_follow():
    state = rigged_round("6-0 6-1 6-2 6-3 6-4 6-5 6-6", "5-5", plays="6-0")
    game, _ = start_game(state, auto_play=False)
    reply_to(only_mail(), "slough 5-5")
    assert plays(game) == ["6-0", "5-5"]


def test_a_domino_is_queued_for_the_trick_after_the_mail_and_no_other():
    game, users = game_at_a_play()
    turn = only_mail()
    for user, domino in zip(users[1:], ["6-1", "6-5", "6-3"], strict=True):
        move(game, user, domino)
    reply_to(turn, "queue 9-3")
    assert plan_of(users[1]) == Plan(queued=Domino(9, 3), queued_trick=2)
    play_on(game, until=lambda game: state_of(game).trick.number == 3)
    new_mail()
    reply_to(turn, "queue 2-0")
    assert "Nothing was changed" in only_mail().body


def test_a_plan_for_a_round_that_is_over_is_refused():
    game, users = game_at_a_play()
    turn = only_mail()
    play_on(game, until=lambda game: game.round_number == 2)
    new_mail()
    reply_to(turn, "duck")
    assert "plans end with their round" in only_mail().body
    assert plan_of(users[1]) == Plan()


ORDERS = st.builds(
    str.format,
    st.sampled_from(
        [
            *("{}", "pass {}", "lead {}", "then lead {}", "slough {}", "queue {}", "not {}"),
            *("follow with {}", "duck", "clear plan", "status", "help", "say {}"),
        ]
    ),
    st.sampled_from(["6-4", "6-6", "9-7", "9-9", "5-0 5-4", "9-7 8-7 7-7"]),
)


def test_any_mix_of_orders_is_obeyed_whole_or_not_at_all():
    game, users = game_at_a_play(move_receipts=True)
    turn = only_mail()

    @hypothesis_settings(max_examples=80)
    @given(st.lists(ORDERS, min_size=1, max_size=3))
    def check(orders):
        with transaction.atomic():
            reply_to(turn, "\n".join(orders))
            answers = new_mail(users[1])
            has_changed = len(plays(game)) > 1 or plan_of(users[1]) or game.chat.exists()
            assert len(answers) == 1 or (not answers and game.chat.exists())
            assert not (has_changed and answers and "Nothing was changed" in answers[0].body)
            transaction.set_rollback(True)

    check()


def asked_to_end():
    """Returns the game, its players, Player 2's turn mail, and the others' mails that ask."""
    game, users = game_at_a_play()
    turn = only_mail()
    absence.agree_to_end(game.pk, users[0])
    return game, users, turn, new_mail()


def votes(game):
    return game.seats.filter(agrees_to_end=True).count()


def test_a_game_is_ended_early_by_replies():
    game, _, _, questions = asked_to_end()
    assert "reply “yes” to end it" in questions[0].body
    for question in questions:
        reply_to(question, "Yes please")
    game.refresh_from_db()
    assert game.end_reason == game.EndReason.AGREED
    assert sum("so the game has ended" in each.body for each in new_mail()) == 1


def test_an_unclear_vote_gets_a_question_that_a_reply_or_a_button_answers(client):
    game, _, _, questions = asked_to_end()
    for question in questions[:2]:
        reply_to(question, "Yes\nwhen this hand is over")
    first, second = new_mail()
    assert (votes(game), "no vote was counted" in first.body) == (1, True)
    reply_to(first, "Yes, let's end it")
    (url,) = [link for link in links_in(second) if link.endswith("?do=yes")]
    assert ("End the game now?" in client.get(url).text, votes(game)) == (True, 2)
    client.post(url, {"do": "yes"})
    assert votes(game) == 3


def test_one_no_closes_the_question_of_ending():
    game, _, _, questions = asked_to_end()
    reply_to(questions[0], "no")
    assert "the game goes on" in new_mail()[-1].body
    reply_to(questions[1], "yes")
    assert "no longer open" in only_mail().body
    assert votes(game) == 0


def test_a_vote_and_a_move_each_answer_their_own_mail():
    game, users, turn, questions = asked_to_end()
    reply_to(turn, "yes")
    assert "No move could be read" in only_mail().body
    reply_to(next(each for each in questions if each.to == [users[1].email]), "6-4")
    assert "didn't ask for a move" in only_mail().body
    assert (votes(game), plays(game)) == (1, ["6-0"])


@pytest.mark.parametrize(("sender", "choice"), [(None, "none"), ("other@example.test", "each")])
def test_a_player_can_unsubscribe_by_reply(sender, choice):
    _, users = game_at_a_play()
    reply_to(only_mail(), "Unsubscribe", From=sender or users[1].email)
    users[1].refresh_from_db()
    assert users[1].turn_mail == choice
    assert ("Your game mail is off" in only_mail().body) == (choice == "none")
