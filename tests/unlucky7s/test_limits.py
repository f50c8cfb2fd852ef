from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from tests.helpers import deliver_notices, make_user

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("route", ["account_request_login_code", "account_reset_password"])
def test_account_mail_cannot_flood_an_inbox(client, mailoutbox, route):
    user = make_user()
    with time_machine.travel(timezone.now()) as clock:
        for _ in range(32):
            client.cookies.clear()
            client.post(reverse(route), {"email": user.email})
            deliver_notices()
            clock.shift(timedelta(minutes=2))
    assert len(mailoutbox) == 30
