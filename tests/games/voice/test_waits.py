"""The page, the home page and the mail agree on the time that is left."""

from datetime import UTC, datetime, timedelta

import pytest

from games.engine.scoring import Ending
from games.models import Seat
from games.services import absence
from tests.helpers import dealt_round, move, random_round, start_game
from tests.mailboxes import only_mail
from tests.table_pages import Visitor, text_of

TOMORROW = datetime(2030, 1, 8, 9, tzinfo=UTC)


def timed_game(round_number, **terms):
    rounds = (random_round(), dealt_round(number=2)) if round_number == 2 else ()
    return start_game(*rounds, ending=Ending(time=TOMORROW, **terms), time_zone="UTC")


def pages(game, user):
    visitor = Visitor(user, game)
    return visitor.read(), text_of(visitor.client.get("/"))


def mailed(user):
    return " ".join(only_mail(user).body.split())


def test_no_deadline_falls_after_the_game_ends(clock):
    game, users = timed_game(2)
    assert game.seats.first().deadline > TOMORROW
    mail = mailed(users[0])
    assert "You have until Tuesday 8 January, 09:00 UTC, when the game ends" in mail
    assert "9 January" not in mail
    for page in pages(game, users[0]):
        assert "You have until Tue 09:00, when the game ends" in page
    for user in users[1:]:
        move(game, user)
    for page in pages(game, users[1]):
        assert "Player 1 has until Tue 09:00, when the game ends." in page
        assert "Wed" not in page


@pytest.mark.parametrize(("round_number", "finish_round"), [(1, False), (2, True)])
def test_a_round_that_outlasts_the_time_is_the_last(clock, round_number, finish_round):
    game, users = timed_game(round_number, finish_round=finish_round)
    assert "The game ends on Tuesday 8 January, 09:00 UTC." not in mailed(users[0])
    for page in pages(game, users[0]):
        assert "until Tue 09:00, finishing the round" in page
        assert "You have until Wed 12:00. After that, a stand-in" in page
    clock.run(hours=25)
    assert "so this is the last round" in mailed(users[0])
    for page in pages(game, users[0]):
        assert f"Round {round_number} · last round" in page
        assert "09:00" not in page


def test_a_return_date_reads_the_same_in_every_zone(clock):
    game, (traveller, friend, *others) = start_game(time_zone="Pacific/Honolulu")
    traveller.time_zone = "Asia/Tokyo"
    traveller.save()
    back = datetime(2030, 1, 7, tzinfo=traveller.zone) + timedelta(days=5)
    absence.go_away(game.pk, traveller, Seat.Away.WAIT, back)
    for user in (friend, *others):
        move(game, user)
    assert "away until Sat 12 Jan" in Visitor(traveller, game).read()
    for page in pages(game, friend):
        assert "Player 1 is away until Sat 12 Jan." in page
