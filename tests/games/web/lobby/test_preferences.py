import json

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from games.models import Game, Notice
from games.services import chat, own_seat
from games.services.preferences import save_preferences
from tests.accounts.support import is_signed_in
from tests.helpers import make_user, random_round, start_game

FORM = {"name": "North", "time_zone": "UTC", "auto_play": "on"}


def test_settings_are_saved(as_user, host):
    form = {"name": " North\nStar ", "time_zone": "Europe/Kiev", "numerals": "on"}

    page = as_user(host).post("/settings/", form, follow=True)

    assertContains(page, '<option value="Europe/Kiev" selected>')
    host.refresh_from_db()
    assert (host.name, host.numerals, host.auto_play) == ("North Star", True, False)


@pytest.mark.parametrize(
    ("fields", "reason"), [({"name": ""}, "Type a name"), ({"time_zone": "Mars"}, "from the list")]
)
def test_bad_settings_change_nothing(as_user, host, fields, reason):
    assertContains(as_user(host).post("/settings/", FORM | {"numerals": "on"} | fields), reason)
    assert not User.objects.get().numerals


def test_saving_leaves_other_columns_alone(host):
    User.objects.update(mail_stopped="bounce")

    save_preferences(host, name="North Star")

    assert User.objects.get().mail_stopped == "bounce"


@pytest.mark.parametrize("path", ["/settings/", "/settings/time-zone/"])
def test_a_new_zone_moves_the_digest(as_user, path):
    user = make_user(turn_mail="digest")
    start_game(users=[user])

    as_user(user).post(path, FORM | {"time_zone": "Asia/Tokyo"})

    assert Notice.objects.get(kind="digest", status="pending").due_at.hour == 23


def test_the_browsers_zone_is_taken_only_while_none_is_known(as_user, host):
    client = as_user(host)

    for zone in ("Mars", "Asia/Calcutta", "Europe/Lisbon"):
        client.post("/settings/time-zone/", {"time_zone": zone})

    assert User.objects.get().time_zone == "Asia/Calcutta"
    assertNotContains(client.get("/"), "time-zone.js")


def test_my_data_holds_mine_and_no_secret(as_user):
    game, (me, other, *_) = start_game(random_round(), random_round(number=2, plays=5))
    for user, word in ((me, "mine"), (other, "theirs")):
        chat.say(game.pk, user, f"said {word}")
        own_seat.save_notes(game.pk, user, f"noted {word}")

    download = as_user(me).get("/settings/data/").getvalue().decode()

    (mine,) = json.loads(download)["games"]
    assert json.loads(download)["account"]["email"] == me.email
    assert (mine["notes"], mine["messages"][0]["text"]) == ("noted mine", "said mine")
    assert len(mine["record"]["rounds"]) == 1
    for secret in ("theirs", other.email, me.link_key, me.password, game.join_token):
        assert secret not in download


def test_deleting_an_account_asks_for_its_address_and_leaves_games_playing(as_user):
    game, (me, other, *_) = start_game()
    client = as_user(me)
    assertContains(client.post("/settings/delete/", {"address": other.email}), "address is")
    assert is_signed_in(client)

    page = client.post("/settings/delete/", {"address": me.email.upper()}, follow=True)

    assertContains(page, "Your account is deleted")
    assert not is_signed_in(client)
    assert not User.objects.filter(pk=me.pk).exists()
    assert Game.objects.get().status == Game.Status.PLAYING
    assert as_user(other).get(f"/games/{game.pk}/scores/").status_code == 200
