"""Quiet hours come with a player's first time zone."""

from datetime import time, timedelta

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from games.engine.scoring import STANDARD_ENDING
from games.records import Record
from games.services.demo import create_demo_game
from tests.accounts.support import sign_up
from tests.games.services.conftest import clock  # noqa: F401
from tests.helpers import make_user, start_game

BANNER = 'id="quiet-hours"'


def hours(user):
    user.refresh_from_db()
    return user.quiet_start, user.quiet_end


def report_zone(client):
    client.post("/settings/time-zone/", {"time_zone": "Australia/Sydney"})


@pytest.mark.parametrize(
    ("answer", "kept"), [({"keep": ""}, (time(22), time(8))), ({}, (None, None))]
)
def test_a_newcomer_is_told_until_they_answer(client, answer, kept):
    assertContains(sign_up(client, time_zone="Europe/Lisbon"), BANNER)
    assert hours(User.objects.get()) == (time(22), time(8))

    page = client.post("/settings/quiet-hours/", answer | {"next": "/results/"}, follow=True)

    assert page.redirect_chain == [("/results/", 302)]
    assertNotContains(page, BANNER)
    assert hours(User.objects.get()) == kept


def test_a_deadline_in_the_night_moves_once_the_zone_is_known(clock, as_user):  # noqa: F811
    clock.set(clock.start + timedelta(hours=4))
    _, (user, *_) = start_game(quiet_choice="")
    assert user.seats.get().deadline.hour == 16  # 03:00 in Sydney

    report_zone(as_user(user))
    clock.run(seconds=1)

    user.refresh_from_db()
    assert 8 <= user.seats.get().deadline.astimezone(user.zone).hour <= 22


def test_those_who_have_chosen_and_demo_accounts_stay_as_they_are(as_user):
    create_demo_game(Record(("A", "B", "C"), STANDARD_ENDING, ()), computers=2)
    demo, without = User.objects.get(), make_user(quiet_choice="")
    own = make_user(quiet_choice="", quiet_start=time(1), quiet_end=time(5))
    as_user(without).post("/settings/mail/", {"turn_mail": "each"})

    for user in (demo, without, own):
        report_zone(as_user(user))
        assertNotContains(as_user(user).get("/"), BANNER)

    assert list(map(hours, (demo, without, own))) == [(None, None)] * 2 + [(time(1), time(5))]
