"""Codes and reset links go through the outbox, and their page says how that went."""

import re
from datetime import time, timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from games.models import Notice
from games.services.retries import retry_notices
from tests.accounts.support import code_in, enter_code, is_signed_in, link_in, sign_up
from tests.helpers import deliver_notices, make_user

pytestmark = pytest.mark.django_db

ADDRESS = "north@example.test"
ASKING = ["/accounts/password/reset/", "/accounts/login/code/"]


def state(client):
    return client.get("/accounts/mail-state/").context["state"]


def stored():
    return str(list(Notice.objects.values()))


@pytest.mark.parametrize("path", ASKING)
@pytest.mark.parametrize("is_known", [True, False])
def test_the_request_leaves_the_mail_server_alone(client, mail_server, path, is_known):
    address = make_user().email if is_known else ADDRESS

    assertContains(client.post(path, {"email": address}, follow=True), "sending it now")
    assert mail_server.messages == []

    deliver_notices()
    assert (len(mail_server.sent_to(address)), state(client)) == (1, "sent")


def test_a_worker_is_woken_for_it(client, monkeypatch, django_capture_on_commit_callbacks):
    woken = []
    monkeypatch.setattr("games.services.wake.waker.built_in_worker", lambda *job: woken.append(job))

    with django_capture_on_commit_callbacks(execute=True):
        client.post(ASKING[0], {"email": ADDRESS})

    assert woken == [("games.deliver", Notice.objects.get().key)]


@time_machine.travel("2027-01-05T03:00:00Z")
def test_it_ignores_quiet_hours_and_mail_settings(client, mail_server):
    user = make_user(
        quiet_start=time(22), quiet_end=time(8), turn_mail="none", mail_stopped="complaint"
    )
    client.post(ASKING[1], {"email": user.email})

    assert code_in(mail_server.wait_for(user.email))


@pytest.mark.parametrize(("path", "secret_in"), [(ASKING[0], link_in), (ASKING[1], code_in)])
def test_its_secret_is_erased_once_sent(client, mail_server, path, secret_in):
    client.post(path, {"email": make_user(email=ADDRESS).email})
    waiting = stored()

    secret = secret_in(mail_server.wait_for(ADDRESS)).removeprefix("http://localhost:8000")

    assert secret in waiting
    assert secret not in stored()


def test_neither_the_admin_nor_the_log_shows_a_waiting_code(client, mail_server, caplog):
    client.post(ASKING[1], {"email": make_user().email})
    notice = Notice.objects.get()
    code = notice.secrets["code"]
    mail_server.refusal = f"451 Held: {code}"
    deliver_notices()
    operator = Client()
    operator.force_login(make_user(is_staff=True, is_superuser=True))

    for path in ("", f"{notice.pk}/change/"):
        page = operator.get(f"/admin/games/notice/{path}")
        assert "Held" in page.text
        assert code not in page.text + caplog.text


def test_a_server_that_is_down_delays_it_and_the_page_says_so(client, mail_server):
    mail_server.stop()
    sign_up(client)
    deliver_notices()
    assertContains(client.get("/accounts/confirm-email/"), "keep trying")

    mail_server.start()
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        enter_code(client, mail_server.wait_for(ADDRESS))

    assert is_signed_in(client)


def test_a_code_that_has_run_out_is_erased_and_not_sent(client, mail_server):
    client.post(ASKING[1], {"email": make_user().email})

    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        deliver_notices()

    assert (mail_server.messages, Notice.objects.get().secrets) == ([], {})
    assert state(client) == "given-up"


def test_a_new_code_replaces_an_unsent_one(client, mail_server):
    client.post(ASKING[1], {"email": make_user().email})
    client.post("/accounts/login/code/confirm/", {"action": "resend"})
    deliver_notices()

    (mail,) = mail_server.messages
    client.post("/accounts/login/code/confirm/", {"code": code_in(mail)})
    assert is_signed_in(client)


def test_a_refused_address_is_named_as_the_cause_and_can_be_put_right(client, mail_server):
    mail_server.refusal = "550 5.1.1 No such user"
    sign_up(client, "nroth@example.test")
    deliver_notices()
    assertContains(client.get("/accounts/confirm-email/"), "that address was refused")
    assert not re.search("[A-Z]{4}-[A-Z]{4}", stored())

    mail_server.refusal = None
    retry_notices([Notice.objects.get().pk])
    client.post("/accounts/confirm-email/", {"action": "change", "email": ADDRESS})
    page = enter_code(client, mail_server.wait_for(ADDRESS))

    assert len(mail_server.messages) == 1
    assert page.context["user"].mail_stopped == ""


@pytest.mark.parametrize("typed", ["a@שלוםabc.test", "=?utf-8?q?other?=@example.test"])
def test_no_form_mails_an_address_other_than_the_one_typed(client, mail_server, typed):
    pages = [client.post(path, {"email": typed}) for path in ASKING]
    pages += [client.post("/accounts/login/", {"login": typed}), sign_up(client, typed)]
    sign_up(client)
    pages.append(client.post("/accounts/confirm-email/", {"action": "change", "email": typed}))
    client.force_login(make_user())
    pages.append(client.post("/accounts/email/", {"action_add": "", "email": typed}))

    for page in pages:
        assertContains(page, "as it is written")
    assert [notice.sent_to for notice in Notice.objects.all()] == [ADDRESS]
