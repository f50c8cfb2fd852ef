from concurrent.futures import ThreadPoolExecutor

import pytest
from allauth.account.models import EmailAddress
from django.db import OperationalError, connection

from games.inbound.reading.message import MAX_BYTES
from games.inbound.receiving import receive
from games.models import Game, Move, Notice, ReceivedMail, Source
from games.services import absence, mail_settings, mail_stops
from games.services.replies import ANSWERS_A_DAY
from tests.helpers import move, rigged_round, start_game, state_of
from tests.mailboxes import CHOICES, game_at_a_play, new_mail, only_mail, raw_reply, reply_to

pytestmark = pytest.mark.django_db


class Turn:
    def __init__(self):
        self.game, self.users = game_at_a_play()
        self.player = self.users[1]
        self.mail = only_mail()

    @property
    def played(self):
        return [str(play.domino) for play in state_of(self.game).plays[1:]]

    @property
    def stopped(self):
        self.player.refresh_from_db()
        return self.player.mail_stopped


@pytest.fixture
def turn():
    return Turn()


def bounce(message_id, status="5.1.1"):
    return (
        "From: MAILER-DAEMON@example.test\nTo: play@example.test\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.test\n\n"
        f"Action: failed\nStatus: {status}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {message_id}\n\n--b--\n"
    ).encode()


def test_a_good_move_is_made_in_silence(turn):
    reply_to(turn.mail, "I'll play the 4-6.")
    assert turn.played == ["6-4"]
    assert Move.objects.latest("position").source == Source.MAIL
    assert new_mail(turn.player) == []


def test_the_address_may_come_in_capitals_or_only_on_the_envelope(turn):
    address = turn.mail.reply_to[0].upper()
    reply_to(turn.mail, "6-4", To="friend@example.test", Delivered_To=address)
    assert turn.played == ["6-4"]


def test_a_pass_can_be_changed_but_not_by_a_second_delivery():
    game, users = start_game()
    message = only_mail(users[0])
    hand = CHOICES.search(message.body)[2].split()
    first = reply_to(message, f"pass {' '.join(hand[:3])}")
    reply_to(message, ", ".join(hand[3:6]))
    receive(first)
    assert list(map(str, state_of(game).passes[0])) == hand[3:6]


def test_a_second_delivery_gets_no_second_answer(turn):
    receive(reply_to(turn.mail, "9-3"))
    only_mail()


@pytest.mark.django_db(transaction=True)
def test_racing_deliveries_count_once(turn):
    raw = raw_reply(turn.player.email, turn.mail.reply_to[0], "6-4\nsay Hello")

    def work(_):
        receive(raw)
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))
    assert (turn.played, turn.game.chat.count()) == (["6-4"], 1)


def test_a_reply_that_failed_midway_can_be_offered_again(turn, monkeypatch):
    def locked(*_):
        raise OperationalError("database is locked")

    raw = raw_reply(turn.player.email, turn.mail.reply_to[0], "6-4\nsay Hello")
    with monkeypatch.context() as patch:
        patch.setattr("games.services.chat.say", locked)
        with pytest.raises(OperationalError):
            receive(raw)
    assert (turn.played, ReceivedMail.objects.count()) == ([], 0)
    receive(raw)
    assert turn.played == ["6-4"]


@pytest.mark.parametrize(
    "headers",
    [
        {"From": "stranger@example.test"},
        {"Authentication_Results": "mx.example.test; dmarc=fail"},
    ],
)
def test_a_doubtful_sender_moves_nothing_until_the_player_confirms(turn, headers, client):
    reply_to(turn.mail, "6-4\nsay Buy things", **headers)
    assert (turn.played, turn.game.chat.count()) == ([], 0)
    question = only_mail()
    assert question.to == [turn.player.email]
    assert "/?domino=6-4" in question.body
    assert "Buy things" not in question.body
    reply_to(question, "6-4")
    assert turn.played == ["6-4"]


@pytest.mark.parametrize(("verified", "played"), [(True, ["6-4"]), (False, [])])
def test_a_second_address_counts_once_verified(turn, verified, played):
    EmailAddress.objects.create(user=turn.player, email="work@example.test", verified=verified)
    reply_to(turn.mail, "6-4", From="Me <Work@Example.test>")
    assert turn.played == played


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Return_Path": "<>"},
        {"X_Autoreply": "yes"},
        {"To": f"play+{'a' * 32}@example.test"},
        {"To": "play@example.test"},
    ],
)
def test_robots_and_unknown_tokens_move_nothing_and_hear_nothing(turn, headers):
    reply_to(turn.mail, "6-4", **headers)
    assert (turn.played, new_mail()) == ([], [])


def test_the_old_address_is_dead_after_leaving(turn):
    absence.leave_seat(turn.game.pk, turn.player)
    reply_to(turn.mail, "status")
    assert new_mail() == []


def test_bulk_mail_moves_but_is_not_answered(turn):
    reply_to(turn.mail, "9-3", Precedence="bulk")
    assert new_mail() == []
    reply_to(turn.mail, "6-4", Precedence="bulk")
    assert turn.played == ["6-4"]


def test_answers_are_capped_but_a_good_move_still_counts(turn):
    for _ in range(ANSWERS_A_DAY + 5):
        reply_to(turn.mail, "Thank you for your message")
    answers = new_mail()
    assert len(answers) == ANSWERS_A_DAY
    assert "last answer" in answers[-1].body
    reply_to(turn.mail, "6-4")
    assert turn.played == ["6-4"]


def test_an_answer_joins_the_thread(turn):
    reply_to(turn.mail, "9-3", Message_ID="<mine@example.test>")
    answer = only_mail().message()
    assert answer["In-Reply-To"] == "<mine@example.test>"
    assert answer["Auto-Submitted"] == "auto-replied"


def test_a_reply_over_the_limit_is_told_so(turn):
    receive(raw_reply(turn.player.email, turn.mail.reply_to[0], "6-4") + b"x" * MAX_BYTES)
    assert turn.played == []
    assert "under 5 MB" in only_mail().body


@pytest.mark.parametrize("raw", [b"", b"\0\xff", b"X: y\n" * 1000, b"Subject: Lunch\n\n6-4"])
def test_other_mail_is_none_of_our_business(raw):
    assert receive(raw) is False


def test_a_hard_bounce_stops_mail_until_it_is_resumed(turn):
    report = bounce(turn.mail.message()["Message-ID"])
    assert receive(report)
    assert (turn.stopped, new_mail()) == ("bounce", [])
    mail_stops.resume_mail(turn.player)
    receive(report)
    assert turn.stopped == ""
    only_mail(turn.player)


def test_a_complaint_stops_mail(turn):
    report = bounce(turn.mail.message()["Message-ID"]).replace(
        b"delivery-status", b"feedback-report"
    )
    receive(report.replace(b"Reporting-MTA", b"Feedback-Type: abuse\nReporting-MTA"))
    assert turn.stopped == "complaint"


def test_other_bounces_stop_nothing(turn):
    ours = turn.mail.message()["Message-ID"]
    move(turn.game, turn.player)
    assert Notice.objects.filter(message_id="").exists()
    for report in (bounce("<guess@localhost>"), bounce(""), bounce(ours, status="5.2.2")):
        receive(report)
    assert turn.stopped == ""
    turn.player.email = "new@example.test"
    turn.player.save()
    receive(bounce(ours))
    assert turn.stopped == ""


def test_a_reply_to_a_digest_of_several_games_is_asked_which(clock):
    game, users = game_at_a_play(turn_mail="digest")
    start_game(users=[users[1]], players=3)
    clock.run(hours=20)
    reply_to(only_mail(), "6-4")
    answer = only_mail()
    assert "about several games" in answer.body
    assert state_of(game).play_count == 1
    reply_to(answer, "6-4")
    assert state_of(game).play_count == 2


@pytest.mark.parametrize(
    ("hands", "plays", "typed"),
    [
        (("6-6 6-0 4-4 2-0", "6-1", "6-2", "6-3 6-4 6-5"), "6-0 6-1 6-2 6-3", "I'll lead the {}"),
        (("6-0", "6-1", "6-2 6-4 6-5 6-6 6-3", "4-4 2-0"), "6-0 6-1 6-2", "slough {}"),
    ],
)
def test_a_late_lead_or_slough_is_too_late_and_not_a_plan(hands, plays, typed):
    game, users = start_game(rigged_round(*hands, plays=plays))
    asked, player = only_mail(), users[3]
    move(game, player)
    new_mail()
    reply_to(asked, typed.format(state_of(game).hands[3][-1]))
    assert "Too late" in only_mail(player).body
    assert not game.seats.get(user=player).plan


def test_each_revoking_of_links_sends_a_mail_that_works(turn):
    for _ in range(2):
        mail_settings.revoke_links(turn.player)
        latest = only_mail()
    reply_to(latest, "6-4")
    assert turn.played[0] == "6-4"


def test_a_move_in_the_subject_alone(turn):
    reply_to(turn.mail, "", Subject="6-4")
    assert turn.played == ["6-4"]


def test_a_game_named_after_a_domino_makes_no_move(turn):
    Game.objects.update(name="6-4")
    reply_to(turn.mail, "", Subject="Re: Your move in 6-4")
    assert "looks empty" in only_mail().body


@pytest.mark.parametrize("is_revoked", [False, True])
def test_a_reply_to_the_from_address_is_known_by_the_mail_that_it_answers(turn, is_revoked):
    if is_revoked:
        mail_settings.revoke_links(turn.player)
    reply_to(
        turn.mail, "6-4", To="play@example.test", In_Reply_To=turn.mail.message()["Message-ID"]
    )
    assert turn.played == ([] if is_revoked else ["6-4"])


def test_of_two_passes_the_one_sent_later_stands():
    game, users = start_game()
    message = only_mail(users[0])
    hand = CHOICES.search(message.body)[2].split()
    reply_to(message, " ".join(hand[:3]), Date="Mon, 5 Jan 2026 12:05:00 +0000")
    reply_to(message, " ".join(hand[3:6]), Date="Mon, 5 Jan 2026 13:00:00 +0100")
    assert list(map(str, state_of(game).passes[0])) == hand[:3]
    assert "That one stands" in only_mail().body


@pytest.mark.parametrize(
    "raw",
    [
        "\n[heart]\tAnn Lee reacted to your message:",
        "Content-Type: text/vnd.google.email-reaction+json\n\n{}",
        "Content-Disposition: reaction\n\n🐙",
        "\n👍",
    ],
)
def test_an_emoji_reaction_gets_no_answer(turn, raw):
    receive(f"From: {turn.player.email}\nTo: {turn.mail.reply_to[0]}\n{raw}".encode())
    assert new_mail() == []


@pytest.mark.parametrize(
    ("before", "rest", "cause"),
    [
        ("X: y\n" * 1000, "\n6-4", "too many headers"),
        ("", "Content-Type: message/rfc822\n\n" * 50, "too deep"),
        ("", "Content-Type: multipart/mixed; boundary=b\n\n" + "--b\n\n" * 200, "too many parts"),
        ("", "Content-Type: application/pkcs7-mime\n\nMIAG", "signed in a form"),
    ],
    ids=range(4),
)
def test_a_reply_that_cannot_be_opened_is_told_the_cause(turn, before, rest, cause):
    receive(f"{before}From: {turn.player.email}\nTo: {turn.mail.reply_to[0]}\n{rest}".encode())
    assert cause in only_mail().body


def test_an_answer_stored_as_sentences_still_shows(turn):
    reply_to(turn.mail, "9-3")
    flags = dict.fromkeys(("is_full", "wants_help", "reads_plan_back"), False)
    words = {"heading": "Old", "sentences": ["100% kept."], "to_confirm": "", "in_reply_to": ""}
    Notice.objects.filter(kind="answer").update(details=flags | words)
    answer = only_mail()
    assert answer.subject.startswith("Old: ")
    assert "100% kept." in answer.body


def test_a_late_reply_hears_who_played(turn):
    move(turn.game, turn.player, "6-1")
    reply_to(turn.mail, "6-4")
    assert "You had made that move yourself" in only_mail(turn.player).body


def test_a_delayed_pass_does_not_undo_one_made_at_the_table_since():
    game, users = start_game()
    message = only_mail(users[0])
    hand = CHOICES.search(message.body)[2].split()
    move(game, users[0], " ".join(hand[:3]))
    reply_to(message, " ".join(hand[3:6]), Date="Mon, 5 Jan 2026 12:05:00 +0000")
    assert list(map(str, state_of(game).passes[0])) == hand[:3]
