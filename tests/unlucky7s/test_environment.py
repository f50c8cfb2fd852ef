import runpy
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured

from unlucky7s import environment, settings

READERS = {
    "SITE_URL": environment.site_url,
    "REDIS_URL": environment.redis_url,
    "EMAIL_URL": environment.email_url,
    "DATABASE_URL": environment.postgresql,
    "INBOUND_SECRET": environment.inbound_secret,
    "REPLY_ADDRESS": environment.reply_address,
    "INVITED_ONLY": lambda: environment.flag("INVITED_ONLY"),
    "TRUSTED_PROXY_COUNT": lambda: environment.count("TRUSTED_PROXY_COUNT", default=0),
}


@pytest.mark.parametrize("name", READERS)
def test_a_blank_variable_is_unset(monkeypatch, name):
    monkeypatch.setenv(name, "  ")
    assert not READERS[name]()


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        ("SITE_URL", "https://Dominoes.Example.org/", "https://dominoes.example.org"),
        ("SITE_URL", "https://example.org:443", "https://example.org"),
        ("SITE_URL", " http://[::1]:8080\r", "http://[::1]:8080"),
        ("REPLY_ADDRESS", "Dominoes <play@example.org>", "play@example.org"),
        ("INVITED_ONLY", "Yes", True),
        ("INVITED_ONLY", "0", False),
    ],
)
def test_values_as_people_type_them(monkeypatch, name, typed, read):
    monkeypatch.setenv(name, typed)
    assert READERS[name]() == read


@pytest.mark.parametrize(
    ("name", "typed", "advice"),
    [
        ("SITE_URL", "example.org", "must start with https://"),
        ("SITE_URL", "https://example.org/dominoes", "no path"),
        ("SITE_URL", "https://", "names no host"),
        ("EMAIL_URL", "smtp://me:hunter2/x@example.org", "%2F"),
        ("EMAIL_URL", "smtp://me:hunter2#x@example.org", "%23"),
        ("EMAIL_URL", "smtp://me:hunter2@example.org:99999", "can't be read"),
        ("DATABASE_URL", "mysql://me:hunter2@example.org/db", "must start with postgres://"),
        ("DATABASE_URL", "postgres://me:hunter2@example.org", "database's name"),
        ("REDIS_URL", "redis://:hunter2@example.org/main", "database number"),
        ("REPLY_ADDRESS", "play", "one email address"),
        ("REPLY_ADDRESS", "x" * 32 + "@example.org", "at most 31"),
        ("INBOUND_SECRET", "hunter2", "colon"),
        ("INVITED_ONLY", "maybe", "true or false"),
        ("TRUSTED_PROXY_COUNT", "-1", "whole number"),
    ],
)
def test_a_wrong_value_is_named_but_never_shown(monkeypatch, name, typed, advice):
    monkeypatch.setenv(name, typed)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*{advice}") as refusal:
        READERS[name]()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://example.org", 25, False, False),
        ("smtp://example.org:2525", 2525, False, False),
        ("smtp://example.org:587", 587, True, False),
        ("smtp://example.org:465", 465, False, True),
        ("smtp+tls://example.org", 587, True, False),
        ("smtp+tls://example.org:2525", 2525, True, False),
        ("smtps://example.org", 465, False, True),
        ("smtps://example.org:587", 587, True, False),
        ("smtp+ssl://example.org:2465", 2465, False, True),
    ],
)
def test_smtp_encryption(url, port, starttls, tls):
    chosen = environment.smtp_settings(urlsplit(url))
    assert chosen["EMAIL_PORT"] == port
    assert (chosen["EMAIL_USE_TLS"], chosen["EMAIL_USE_SSL"]) == (starttls, tls)


@pytest.mark.parametrize("user", ["me%40example.org", "me@example.org"])
def test_smtp_credentials_are_decoded(user):
    chosen = environment.smtp_settings(urlsplit(f"smtps://{user}:a+b%2Fc%20d@smtp.example.org"))
    assert chosen["EMAIL_HOST"] == "smtp.example.org"
    assert chosen["EMAIL_HOST_USER"] == "me@example.org"
    assert chosen["EMAIL_HOST_PASSWORD"] == "a+b/c d"


@pytest.mark.parametrize(
    ("variables", "sender"),
    [
        ({"EMAIL_URL": "smtps://me%40mail.test:word@mail.test"}, "me@mail.test"),
        ({"EMAIL_URL": "smtps://apikey:word@mail.test"}, "unlucky7s@site.test"),
        (
            {"EMAIL_URL": "smtps://me%40mail.test:w@mail.test", "FROM_ADDRESS": "a@b.test"},
            "a@b.test",
        ),
    ],
)
def test_an_ordinary_mailbox_sends_as_itself(monkeypatch, variables, sender):
    for name, value in (variables | {"SITE_URL": "https://site.test"}).items():
        monkeypatch.setenv(name, value)
    assert runpy.run_path(settings.__file__)["DEFAULT_FROM_EMAIL"] == sender
