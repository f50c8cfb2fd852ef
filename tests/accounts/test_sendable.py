from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.models import User
from accounts.sendable import checked_address

MISLEADING = [
    "a@שלוםabc.test",
    "=?utf-8?q?other?=@example.test",
    '"other"@example.test',
    "a@straße.test",
    "a@ｅxample.test",
    "ſam@example.test",
]


@pytest.mark.parametrize("typed", MISLEADING)
def test_an_address_that_would_go_elsewhere_or_nowhere_is_refused(typed):
    with pytest.raises(ValidationError) as refusal:
        checked_address(typed)
    assert refusal.value.code == "unsendable"


@pytest.mark.parametrize(
    "typed",
    [" O'Neil+7s@Example.test ", "a=b?c@example.test", "a@Bücher.test", "a@xn--bcher-kva.test"],
)
def test_unusual_addresses_are_taken(typed):
    assert checked_address(typed) == typed.strip().lower()


def pieces(*choices):
    return st.lists(st.sampled_from(choices), min_size=1, max_size=3).map("".join)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    pieces("a", "a.b", "+", "=?utf-8?q?b?=", "=?", '"', '"b"', "ſ"),
    pieces("a", "b", "ü", "ß", "ש", "\u00ad", "xn--bcher-kva"),
)
def test_the_server_is_given_the_address_that_was_typed(mail_server, mailbox, domain):
    with suppress(ValidationError):
        address = checked_address(f"{mailbox}@{domain}.test")
        send_mail("Subject", "Body", None, [address])
        (given,) = mail_server.messages[-1].recipients
        sent_to, _, host = given.rpartition("@")
        assert sent_to == mailbox
        assert f"{domain}.test" in (host, host.encode().decode("idna"))


@pytest.mark.django_db
@pytest.mark.parametrize("typed", MISLEADING[:2])
def test_make_admin_refuses_them(typed):
    with pytest.raises(CommandError):
        call_command("make_admin", typed)
    assert not User.objects.exists()
