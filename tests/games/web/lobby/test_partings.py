"""Being removed, a cancelled game, a deleted account, and the names of games."""

from pytest_django.asserts import assertContains, assertNotContains

from games.engine.scoring import Ending
from games.models import Game
from games.services import account_deletion, invitations, lobby
from games.services.preferences import save_preferences
from tests.helpers import make_user, random_round, start_game
from tests.mailboxes import new_mail, only_mail


def seat(room, name="West"):
    user = make_user(name)
    lobby.join(room.join_token, user)
    return user


def title(host, name=""):
    return Game.objects.get(pk=lobby.create_game(host, lobby.GameOptions(name))).name


def test_a_removed_guest_is_mailed_and_the_page_says_why(as_user, room, host):
    guest, url = seat(room), f"/games/{room.pk}/"

    lobby.remove_player(room.pk, host, guest.seats.get().pk)

    assert "North removed you" in only_mail(guest).body
    assertContains(as_user(guest).get(url), "The host removed you")
    assert as_user(make_user()).get(url).status_code == 404


def test_everyone_who_expected_to_play_hears_of_a_cancelling(room, host):
    guest, friend, member = seat(room), make_user(), make_user()
    start_game(users=[host, friend])
    invitations.invite(room.pk, host, friend, member.email, "new@example.test", "no@example.test")
    new_mail()
    invitations.decline(room.invitations.get(email="no@example.test").token)
    invitations.invite(room.pk, host, "never-mailed@example.test")

    lobby.cancel(room.pk, host)

    mails = new_mail()
    told = sorted(each.to[0] for each in mails)
    assert told == sorted([guest.email, friend.email, member.email, "new@example.test"])
    assert all("North cancelled the game" in each.body for each in mails)


def test_the_invited_hear_when_a_lone_host_deletes_their_account(room, host):
    invitations.invite(room.pk, host, "new@example.test")
    new_mail()

    account_deletion.delete_account(host)

    body = only_mail().body
    assert "the game is cancelled" in body
    assert "North" not in body


def test_a_waiting_room_keeps_its_invitations_when_the_host_is_deleted(as_user, room, host):
    guest, invited = seat(room), make_user()
    invitations.invite(room.pk, host, invited.email)

    account_deletion.delete_account(host)

    mails = {each.to[0]: each for each in new_mail()}
    assert "you are now the host" in mails[guest.email].body
    assert "West invites you" in mails[invited.email].body
    assertContains(as_user(invited).get("/"), "<b>West</b> invites you")
    assertNotContains(as_user(guest).get(f"/games/{room.pk}/"), invited.email)
    assert lobby.join(room.invitations.get().token, invited) == room.pk


def test_one_hosts_games_have_different_names(host):
    names = [title(host, typed) for typed in ("", "", "", "Cup", "Cup", "x" * 60, "x" * 60)]

    assert names[:5] == ["North’s game", "North’s game (2)", "North’s game (3)", "Cup", "Cup (2)"]
    assert len(set(names)) == len(names)
    assert max(map(len, names)) == 60
    assert title(make_user(), "Cup") == "Cup"


def test_no_title_keeps_a_name_that_a_deleted_account_has_had(room, host):
    guest = seat(room)
    lobby.leave_lobby(room.pk, host)
    title(host, "Cup")
    title(host, "The north family")
    over, _ = start_game(random_round(), users=[host, guest], ending=Ending(rounds=1))
    Game.objects.filter(pk=over.pk).update(name="North’s game", named_after=host)
    lobby.rematch(over.pk, guest)
    namesake = make_user("North")
    lobby.join(Game.objects.get(name=title(namesake, "North’s own")).join_token, host)
    save_preferences(host, name="Star")

    account_deletion.delete_account(host)

    kept = Game.objects.exclude(name__regex=r"^Game \d+$").values_list("name", flat=True)
    assert sorted(kept) == ["Cup", "North’s own"]
