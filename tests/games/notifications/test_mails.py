import re
from datetime import time
from html.parser import HTMLParser

import pytest
from django.db import transaction

from games.engine.dominoes import Domino
from games.engine.plans import Plan
from games.engine.scoring import Ending
from games.inbound.reading import landmarks
from games.inbound.reading.markup import html_to_text
from games.models import Game, Notice
from games.services import absence, chat, invitations, lobby, mail_settings, plans
from tests.games.inbound.reading.mails import marked, move_in, raw_mail
from tests.helpers import (
    SISTERS,
    awaited_users,
    make_user,
    move,
    play_on,
    random_round,
    reshuffle_hidden,
    start_game,
)
from tests.mailboxes import (
    CHOICES,
    game_at_a_play,
    html_of,
    links_in,
    new_mail,
    only_mail,
    reply_to,
)

pytestmark = pytest.mark.django_db


def words(message):
    return " ".join(message.body.split())


def every_kind_of_mail(clock):
    """One of each, by its template's name."""
    game, users = game_at_a_play()
    chat.say(game.pk, users[0], "Good luck, all.\nMind the 9-7!")
    found = {"turn": only_mail()}
    reply_to(found["turn"], "help")
    found["answer"] = only_mail()
    absence.agree_to_end(game.pk, users[0])
    found["end_proposed"] = only_mail(users[1])
    clock.run(hours=36)
    found["warning"] = only_mail()
    _, passers = start_game()
    found["pass"] = only_mail(passers[0])
    mail_settings.send_test(users[1])
    found["test"] = only_mail()
    game_id = lobby.create_game(users[0], lobby.GameOptions("Sunday game"))
    invitations.invite(game_id, users[0], "guest@example.test")
    found["invitation"] = only_mail()
    short, players = start_game(ending=Ending(rounds=1))
    play_on(short)
    found["result"] = only_mail(players[0])
    reader = make_user("North", turn_mail="digest", digest_time=time(1))
    for state in (random_round(seed=2, plays=21), random_round(players=3, seed=1, plays=8)):
        seated = [reader if seat == state.turn else make_user() for seat in range(len(state.deal))]
        for user in seated:
            user.auto_play = False
            user.save()
        start_game(state, users=seated)
    clock.run(hours=2)
    found["digest"] = only_mail(reader)
    slow, absent = start_game(bots=2)
    slow.seats.update(missed_turns=2)
    move(slow, absent[1])
    clock.miss_a_turn()
    (found["stand_in"],) = [each for each in new_mail(absent[0]) if "stand-in" in each.subject]
    paused, resting = start_game(players=3)
    absence.pause(paused.pk, resting[0])
    clock.run(weeks=1)
    found["news"], found["still_paused"] = new_mail(resting[1])
    return found


def test_a_turn_mail_has_enough_to_decide_on(clock):
    game, users = game_at_a_play(time_zone="Asia/Tokyo")
    plans.change_plan(game.pk, users[1], 1, lambda _: Plan(lead=Domino(5, 0), duck=True))
    message = only_mail()
    assert message.to == [users[1].email]
    assert CHOICES.findall(message.body) == [("You can play", "6-6 6-4 6-1")]
    for expected in (
        "Player 1 6-0. 6-0 is highest.",
        "You must follow suit: 6s were led.",
        "Your hand 9-7 9-3 8-7 8-2 7-7 6-6 6-4 6-1 5-4 5-0 4-4 3-3 2-0",
        "to Player 3, and got 6-6, 6-4 and 6-1 from Player 1.",
        "The next time I lead, lead 5-0. Duck when I can.",
        "You have until Wednesday 9 January, 21:00 JST",
        "0 You 0 Player 3",
        f"/games/{game.pk}/",
    ):
        assert expected in words(message)
    assert re.findall(r'\?domino=(\d-\d)" aria-label', html_of(message)) == ["6-6", "6-4", "6-1"]


def test_it_tells_what_happened_since_my_last_move(clock):
    game, users = game_at_a_play()
    move(game, users[1], "6-6")
    clock.miss_a_turn()
    move(game, users[3])
    assert re.search(
        r"Trick 1: Player 1 6-0, You 6-6, Player 3 6-[52] \(stand-in\), Player 4 6-3\. "
        r"You took it\.",
        words(only_mail(users[1])),
    )


@pytest.mark.parametrize("memory_aid", [True, False])
def test_it_warns_of_a_moon_if_the_table_does(memory_aid):
    start_game(SISTERS, auto_play=False)
    Game.objects.update(memory_aid=memory_aid)
    message = only_mail()
    for part in (message.body, html_of(message)):
        assert ("8 more and you shoot the moon" in part) == memory_aid


def test_only_a_newcomer_is_told_what_the_game_is():
    _, (host, friend, *_) = start_game()
    new_mail()
    game_id = lobby.create_game(host, lobby.GameOptions("Sunday game"))
    invitations.invite(game_id, host, friend, "guest@example.test")
    explains = {each.to[0]: "Hearts with dominoes" in each.body for each in new_mail()}
    assert explains == {friend.email: False, "guest@example.test": True}


def test_a_new_round_starts_with_how_the_last_one_ended():
    _, users = start_game(random_round(plays=47), auto_play=False)
    game = users[0].seats.get().game
    play_on(game, until=lambda game: game.round_number == 2)
    text = words(only_mail(users[0]))
    assert re.search(r"Round 1 is over.* Trick 13: .*You \d-\d \(automatic\)", text)
    assert len(re.findall(r"Trick 13: .*", text)[0].split("(automatic)")) == 2


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("plays", [1, 14, 23])
def test_a_mail_does_not_depend_on_hidden_hands(players, plays, clock):
    state = random_round(players, seed=plays, plays=plays)
    reshuffled = reshuffle_hidden(state, state.turn)
    assert reshuffled.hands != state.hands

    def mail_for(position):
        with transaction.atomic():
            start_game(position, auto_play=False)
            message = only_mail()
            transaction.set_rollback(True)
        whole = message.subject + message.body + html_of(message)
        return re.sub(r"[a-z2-7]{32}|#\d+|/games/\d+", "", whole)

    assert mail_for(state) == mail_for(reshuffled)


def test_the_longest_choices_line_is_whole_even_before_decoding():
    game, users = start_game(players=3)
    chat.say(game.pk, users[1], "🁢" * 500)
    message = only_mail(users[0])
    line = CHOICES.search(message.body)[0]
    assert len(line.split()) == 3 + 18
    assert f"\n{line}\n".encode() in message.message().as_bytes()
    assert max(map(len, message.message().as_bytes().splitlines())) < 998


@pytest.mark.parametrize(
    "text", ["You can play: 9-9", "pass 3 of: 1-1", "You can play", "Sent by Unlucky 7s"]
)
def test_players_text_cannot_pose_as_our_lines(text):
    users = [make_user(text) for _ in range(4)]
    game, _ = start_game(users=users)
    game.name = text
    game.save()
    chat.say(game.pk, users[1], f"x\n{text}\n: 9-9")
    message = only_mail(users[0])
    whole = f"{message.subject}\n{message.body}"
    assert len(re.findall(r"(?i)you can play:|pass \d of:", whole)) == 1
    assert whole.count("Sent by Unlucky 7s") == html_of(message).count("Sent by Unlucky 7s") == 1


def test_players_text_stays_text():
    game, users = start_game(users=[make_user("<b>A & B</b>") for _ in range(4)])
    game.name = "=?utf-8?q?x=0ABcc:_y?= <i>"
    game.save()
    chat.say(game.pk, users[1], '<img src="x">')
    message = only_mail(users[0])
    assert "<b>A & B</b>" in message.body
    assert not re.search("<b>A|<img|= <i>", html_of(message))
    assert "=?" not in message.subject


def test_chat_rides_along_once():
    game, users = game_at_a_play()
    chat.say(game.pk, users[0], "Good luck")
    assert "Player 1 said “Good luck”" in only_mail().body
    move(game, users[1], "6-6")
    play_on(game, until=lambda game: awaited_users(game) == [users[1]])
    assert "Good luck" not in only_mail(users[1]).body


def test_each_turn_has_a_subject_of_its_own():
    game, _ = start_game(ending=Ending(rounds=1))
    seen = []
    play_on(game, until=lambda game: seen.extend((*m.to, m.subject) for m in new_mail()))
    assert len(set(seen)) == len(seen) > 20


def test_a_good_sender():
    game_at_a_play()
    message = only_mail().message()
    assert message["Auto-Submitted"] == "auto-generated"
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert re.fullmatch(r"<http://\S+/unsubscribe/[a-z2-7]{32}/>", message["List-Unsubscribe"])
    assert re.fullmatch(r"play\+[a-z2-7]{32}@example\.test", message["Reply-To"])


def test_with_no_reply_address_no_mail_invites_a_reply(settings):
    settings.REPLY_ADDRESS = ""
    _, users = game_at_a_play()
    mail_settings.send_test(users[0])
    start_game()
    for message in new_mail():
        assert not message.reply_to
        assert "reply" not in (message.body + html_of(message)).lower()


def test_a_shared_win_is_told_as_one():
    game, users = start_game(ending=Ending(rounds=1))
    play_on(game)
    game.seats.update(won=False)
    game.seats.filter(position__in=[0, 2]).update(won=True)
    assert "You share the win with Player 1" in only_mail(users[2]).subject


class Nesting(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = []

    def handle_starttag(self, tag, attributes):
        assert tag not in ("img", "svg", "script", "link")
        self.open += [] if tag in ("br", "hr", "meta") else [tag]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


def test_every_mail_is_small_sound_and_safe_to_quote(clock, client, pseudo_language):
    for name, message in every_kind_of_mail(clock).items():
        html = html_of(message)
        Nesting().feed(html)
        assert len(html.encode()) < 50_000, name
        assert f'id="{landmarks.WRAPPER_ID}"' in html
        as_text = html_to_text(html.replace(landmarks.WRAPPER_ID, ""))
        for text in (message.body, as_text):
            lines = text.strip().splitlines()
            assert lines[0].startswith(landmarks.FIRST_WORDS), name
            assert lines[-1].startswith(landmarks.LAST_WORDS), name
            assert "None" not in text
            for quote in (text, marked(text)):
                assert move_in(raw_mail(quote)) is None, name
                assert move_in(raw_mail(f"2-1\n\n{quote}")) == "2-1", name
        assert move_in(raw_mail(html, "text/html; charset=utf-8")) is None, name
        for link in links_in(message):
            assert client.get(link, follow=True).status_code == 200, link
    assert not Notice.objects.exclude(last_error="").exists()


def test_a_digest_of_many_games_stays_small(clock):
    reader = make_user(turn_mail="digest")
    for _ in range(12):
        start_game(users=[reader], players=3)
    clock.run(hours=20)
    message = only_mail()
    assert len(set(re.findall(r"/move/\w+", html_of(message)))) == 12
    assert len(message.message().as_bytes()) < 80_000
