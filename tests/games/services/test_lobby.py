from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.levels import Level
from games.engine.scoring import Ending
from games.models import Game, Invitation, Notice
from games.services import invitations, limits, lobby
from games.services.errors import LimitError
from tests.helpers import make_user, random_round, refused, start_game, state_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    return make_user("Host")


@pytest.fixture
def game(host):
    return Game.objects.get(pk=lobby.create_game(host, lobby.GameOptions(seat_count=4)))


def test_a_game_starts_when_its_seats_fill(game, host):
    guest = make_user()
    lobby.join(game.join_token, guest)
    lobby.join(game.join_token, guest)
    lobby.add_computer(game.pk, host, Level.EASY)
    assert not Notice.objects.exists()
    lobby.join(game.join_token, make_user())
    assert state_of(game).awaited == (0, 1, 2, 3)
    assert Notice.objects.filter(kind=Notice.Kind.TURN).count() == 3
    with refused("already_started"):
        lobby.join(game.join_token, make_user())


def test_seats_are_drawn_at_random(host):
    for _ in range(60):
        lobby.create_game(host, lobby.GameOptions(seat_count=3), [Level.EASY] * 2)
    assert set(host.seats.values_list("position", flat=True)) == {0, 1, 2}


def test_the_host_can_start_short_with_three(game, host):
    guest = make_user()
    lobby.join(game.join_token, guest)
    with refused("too_few_players", least=3):
        lobby.start(game.pk, host)
    lobby.add_computer(game.pk, host, Level.HARD)
    with refused("not_host"):
        lobby.start(game.pk, guest)
    lobby.start(game.pk, host)
    assert [len(hand) for hand in state_of(game).deal] == [18] * 3
    assert game.seat_count == 3


def test_a_removed_player_cannot_use_the_old_link(game, host):
    guest = make_user()
    lobby.join(game.join_token, guest)
    lobby.remove_player(game.pk, host, guest.seats.get().pk)
    with pytest.raises(Game.DoesNotExist):
        lobby.join(game.join_token, guest)


def test_a_guest_takes_over_from_a_host_who_leaves(game, host):
    guest = make_user()
    lobby.join(game.join_token, guest)
    lobby.leave_lobby(game.pk, host)
    assert Game.objects.get().host == guest
    lobby.leave_lobby(game.pk, guest)
    assert Game.objects.get().status == Game.Status.CANCELLED


def test_a_cancelled_game_cannot_be_joined(game, host):
    lobby.cancel(game.pk, host)
    with refused("game_cancelled"):
        lobby.join(game.join_token, make_user())


def test_an_invitation_is_sent_once_and_can_be_withdrawn(game, host):
    invitations.invite(game.pk, host, " Guest@Example.test ", "guest@example.test")
    invitation = Notice.objects.get().invitation
    invitations.withdraw(game.pk, host, invitation.pk)
    with refused("invitation_used"):
        lobby.join(invitation.token, make_user())


def test_one_bad_address_invites_nobody(game, host):
    with refused("not_an_address", typed="guest@"):
        invitations.invite(game.pk, host, "good@example.test", "guest@")
    assert not Invitation.objects.exists()


def test_only_past_opponents_can_be_invited_by_name(game, host):
    friend = make_user()
    with refused("not_an_opponent"):
        invitations.invite(game.pk, host, friend)
    start_game(users=[host, friend])
    invitations.invite(game.pk, host, friend)
    assert (Invitation.objects.get().user, Invitation.objects.get().email) == (friend, "")


def test_an_unverified_account_cannot_send_mail_through_the_site(settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    host = make_user(verified=False)
    with refused("inviter_unverified"):
        invitations.invite(lobby.create_game(host, lobby.GameOptions()), host, "a@example.test")


def test_invitations_have_a_daily_limit_that_withdrawing_does_not_reset(game, host):
    addresses = [f"guest{n}@example.test" for n in range(limits.INVITATIONS_A_DAY)]
    invitations.invite(game.pk, host, *addresses)
    invitations.withdraw(game.pk, host, Invitation.objects.first().pk)
    with refused("too_many_invitations", LimitError):
        invitations.invite(game.pk, host, "more@example.test")


def test_open_games_have_a_limit(game, host, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_GAMES", 1)
    with refused("too_many_games", LimitError):
        lobby.create_game(host, lobby.GameOptions())
    assert Game.objects.count() == 1


def test_a_time_limit_must_be_in_the_future(host):
    options = lobby.GameOptions(ending=Ending(time=timezone.now() - timedelta(minutes=1)))
    with refused("time_limit_has_passed"):
        lobby.create_game(host, options)


def test_everyone_who_asks_for_a_rematch_lands_in_one_game():
    game, users = start_game(random_round(), bots=1, ending=Ending(rounds=1))
    rematches = {lobby.rematch(game.pk, user) for user in (users[1], *users, users[0])}
    rematch = Game.objects.get(pk=rematches.pop())
    assert not rematches
    assert (rematch.status, rematch.host, rematch.ending) == ("playing", users[1], game.ending)
    assert Invitation.objects.count() == 2


def test_a_player_removed_from_a_rematch_cannot_walk_back_in():
    game, users = start_game(random_round(), ending=Ending(rounds=1))
    rematch = lobby.rematch(game.pk, users[0])
    lobby.rematch(game.pk, users[1])
    lobby.remove_player(rematch, users[0], users[1].seats.get(game=rematch).pk)
    with refused("rematch_is_closed"):
        lobby.rematch(game.pk, users[1])
