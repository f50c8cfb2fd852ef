"""Away from all games at once, by reply. The clock starts on Monday 7 January 2030."""

from datetime import UTC, date, datetime, timedelta

import pytest

from games.engine.scoring import Ending
from games.models import Game, Move, Notice, Seat
from games.services import absence, away, invitations, lobby
from games.services.outbox import reschedule_digest
from tests.helpers import announced, make_user, start_game
from tests.mailboxes import CHOICES, game_at_a_play, new_mail, only_mail, reply_to

pytestmark = pytest.mark.usefixtures("clock")

FIFTEENTH = datetime(2030, 1, 15, tzinfo=UTC)


def answered():
    answer = Notice.objects.filter(kind__endswith="answer").latest("pk").details
    return [each["code"] for each in (answer["heading"], *answer["sentences"])]


def absences(user):
    return list(user.seats.order_by("game_id").values_list("away", "away_until"))


def another_game(user, **options):
    return start_game(users=[user, make_user()], bots=2, **options)[0]


@pytest.fixture
def traveller():
    """A player of two games, and the turn mail from the first."""
    _, users = game_at_a_play()
    turn = only_mail()
    another_game(users[1])
    new_mail()
    return users[1], turn


def test_every_table_waits_until_back(traveller):
    user, turn = traveller

    reply_to(turn, "Away until 15 Jan, sorry!")

    assert absences(user) == [("wait", FIFTEENTH)] * 2
    assert answered()[:4] == ["heading_away", "away_everywhere", *["away_table_waits"] * 2]
    answer = only_mail()
    assert "back on Tue 15 Jan" in answer.body
    assert not CHOICES.search(answer.body)

    reply_to(answer, "I'm back")

    user.refresh_from_db()
    assert (absences(user), user.back_on) == ([("", None)] * 2, None)
    assert answered() == ["heading_back", "back_everywhere", *["back_to_move"] * 2]
    assert sum(bool(CHOICES.search(each.body)) for each in new_mail(user)) == 2


def test_the_day_starts_on_the_players_own_clock():
    _, users = game_at_a_play(time_zone="Pacific/Auckland")

    reply_to(only_mail(), "away until tomorrow")

    assert absences(users[1]) == [("wait", datetime(2030, 1, 8, 11, tzinfo=UTC))]


def test_a_stand_in_plays_when_it_is_too_long_to_wait(traveller):
    user, turn = traveller

    reply_to(turn, "away until 1 March")

    assert [choice for choice, _ in absences(user)] == ["play"] * 2
    assert answered()[2:5] == ["away_too_long_to_wait", *["away_stand_in_plays"] * 2]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("away until 1 March, wait for me", "wait_too_long"),
        ("6-4, away until 6 Jan", "date_has_passed"),
        ("away until 0001-01-01", "date_has_passed"),
        ("away until 31 Dec 9999", "away_too_long"),
        ("away until 6/4", "away_which_day"),
        ("6-4, away until 5/1", "away_which_day"),
        ("away until Easter", "away_no_day"),
        ("Jo is away until 15 Jan", "away_not_alone"),
    ],
)
def test_a_doubt_or_a_refusal_changes_nothing(traveller, typed, why):
    user, turn = traveller

    reply_to(turn, typed)

    assert {"heading_unchanged", why} <= set(answered())
    assert (absences(user), Move.objects.count()) == ([("", None)] * 2, 1)
    assert only_mail(user)


def test_the_question_takes_the_day_alone_and_remembers_the_rest(traveller):
    user, turn = traveller
    reply_to(turn, "away until 2/3, play for me")
    question = only_mail()
    assert "Sun 3 Feb or on Sat 2 Mar" in question.body

    reply_to(question, "3 Feb")

    assert absences(user) == [("play", datetime(2030, 2, 3, tzinfo=UTC))] * 2


def test_a_move_is_made_first(traveller):
    user, turn = traveller

    reply_to(turn, "6-4. Away until 15 Jan")

    assert absences(user) == [("wait", FIFTEENTH)] * 2
    assert answered()[1:3] == ["you_played", "away_everywhere"]


def test_each_game_is_told_as_it_is(clock):
    user = make_user()
    tired, kept = another_game(user), another_game(user)
    start_game(users=[user], bots=3)
    another_game(user, ending=Ending(time=clock.start + timedelta(days=25)))
    absence.go_away(tired.pk, user, Seat.Away.WAIT, clock.start + timedelta(days=20))
    clock.set(clock.start + timedelta(days=20))
    kept.seats.filter(user=user).update(kept_by_stand_in=True)

    told = [fact.code for fact in away.go_away(user, date(2030, 2, 5))]
    assert told[1:-1] == [
        *("away_waited_enough", "away_seat_is_kept", "away_table_waits", "away_table_waits"),
        "away_time_runs_out",
    ]
    assert away.go_away(user, date(2030, 2, 5), Seat.Away.PLAY)[3].code == "away_nobody_plays"
    assert away.come_back(user)[2].code == "away_seat_is_kept"
    assert away.come_back(user, kept.pk)[1].code == "back_to_move"
    assert [fact.code for fact in away.come_back(user)] == ["back_already"]


def test_it_covers_a_game_with_friends_that_starts_meanwhile(clock):
    user, host = make_user(), make_user()
    game_id = lobby.create_game(host, lobby.GameOptions(seat_count=3), ["easy"])
    invitations.invite(game_id, host, user.email)
    invitation = only_mail()
    reply_to(invitation, "away until 15 Jan")
    assert answered()[-1] == "yes_or_no"

    reply_to(invitation, "yes")
    user.refresh_from_db()
    lobby.create_practice_game(user)

    assert absences(user) == [("wait", FIFTEENTH), ("", None)]
    assert announced(Game.objects.get(pk=game_id)) == ["went_away_waiting"]
    assert "mail_will_follow" not in answered()
    assert user.seats.get(game_id=game_id).deadline == FIFTEENTH + timedelta(days=2)
    clock.set(FIFTEENTH)
    later = Game.objects.get(pk=lobby.create_game(host, lobby.GameOptions(seat_count=3), ["easy"]))
    lobby.join(later.join_token, user)
    assert absences(user)[-1] == ("", None)


def test_it_works_in_reply_to_a_digest_of_several_games(clock):
    user = make_user(turn_mail="digest")
    another_game(user), another_game(user)
    reschedule_digest(user)
    clock.set(clock.start + timedelta(hours=21))

    reply_to(only_mail(user), "away until 1/2")
    reply_to(only_mail(user), "Feb 1, wait for me")
    assert "wait_too_long" in answered()
    reply_to(only_mail(user), "away for a week")

    assert absences(user) == [("wait", FIFTEENTH)] * 2
    reply_to(only_mail(user), "back")
    assert absences(user) == [("", None)] * 2


def test_it_is_set_and_ended_in_settings(traveller, client):
    user, _ = traveller
    client.force_login(user)

    page = client.post("/settings/away/", {"choice": "wait", "back_on": "2030-01-15"}, follow=True)

    assert page.text.count("the table waits for you") == 2
    assert 'action="/settings/back/"' in client.get("/settings/").text
    assert 'value="2030-01-15"' in client.get("/settings/away/").text
    page = client.post("/settings/back/", follow=True)
    assert absences(user) == [("", None)] * 2
    assert 'action="/settings/back/"' not in page.text
