"""A turn limit of minutes."""

from datetime import time, timedelta

import pytest

from games.models import Game, Move, Notice, Source
from games.services import invitations, lobby, own_seat
from games.voice.terms import turn_limit
from games.web.lobby.game_form import NewGameForm
from tests.helpers import deliver_notices, make_user, move, rigged_round, start_game

TWO_MINUTES = timedelta(minutes=2)


def waiting_on_player_3(**user_fields):
    game, users = start_game(rigged_round("6-0", "6-5 6-1", "6-4 6-2", "6-6 6-3"), **user_fields)
    Game.objects.update(turn_limit=TWO_MINUTES)
    move(game, users[1])
    return game, users[2]


@pytest.mark.parametrize("quiet", [{}, {"quiet_start": time(11), "quiet_end": time(13)}])
def test_time_runs_out_to_the_minute_with_no_warning_mail(clock, quiet):
    game, user = waiting_on_player_3(**quiet)
    assert game.seats.get(user=user).deadline == clock.start + TWO_MINUTES
    clock.run(seconds=119)
    assert Move.objects.count() == 2
    clock.run(seconds=1)
    assert Move.objects.get(position=2).source == Source.STAND_IN
    assert not Notice.objects.filter(kind=Notice.Kind.WARNING).exists()


@pytest.mark.parametrize(("is_there", "mails"), [(True, 0), (False, 1)])
def test_only_someone_who_isnt_at_the_table_is_mailed(clock, mailoutbox, is_there, mails):
    game, user = waiting_on_player_3()
    if is_there:
        own_seat.mark_seen(game.pk, user)
    deliver_notices()
    assert sum(user.email in str(message.to) for message in mailoutbox) == mails


def test_an_invitation_says_that_the_game_is_live(clock, mailoutbox):
    host = make_user()
    game_id = lobby.create_game(host, lobby.GameOptions("Tonight", 4, turn_limit=TWO_MINUTES))
    invitations.invite(game_id, host, "guest@example.test")
    deliver_notices()
    words = " ".join(mailoutbox[0].body.split())
    assert "a turn lasts 2 minutes" in words
    assert "their own time" not in words


def test_a_host_can_choose_minutes():
    form = NewGameForm({"seat_count": 4, "ending": "one", "turn_hours": "2m"})
    assert form.is_valid()
    assert form.options.turn_limit == TWO_MINUTES
    assert turn_limit(TWO_MINUTES) == "Live: 2 minutes a turn, even in quiet hours"
