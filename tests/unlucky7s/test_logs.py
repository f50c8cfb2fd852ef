import logging

import pytest

from games.engine.dominoes import Domino
from unlucky7s.logs import DiscreetFormatter, hide_secrets


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("Not Found: /join/0123456789abcdef0123456789abcdef/", "Not Found: /join/[token]/"),
        ("550 <play+abcdefgh@example.org>", "550 <play+[token]@example.org>"),
        ("at redis://:hunter2@redis:6379/0", "at redis://[password]@redis:6379/0"),
        ("Key (round_id, domino)=(4, 9-3)", "Key (round_id, domino)=(4, [domino])"),
        ("dealt 9-7 8-7.", "dealt [domino] [domino]."),
        (f"KeyError: {Domino(9, 7)!r}", "KeyError: [domino]"),
    ],
)
def test_secrets_are_hidden(text, logged):
    assert hide_secrets(text) == logged


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-31 20:00:00,123 ERROR games.sweep: The clocks of game 12 failed",
        'File "/app/games/migrations/0002_a_long_migration_name.py", line 3, in add_the_rows',
    ],
)
def test_the_rest_is_kept(text):
    assert hide_secrets(text) == text


def test_tracebacks_are_covered():
    error = ValueError("9-7 is not in the hand")
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (ValueError, error, None)})
    assert DiscreetFormatter().format(record).endswith("ValueError: [domino] is not in the hand")


@pytest.mark.django_db
def test_a_token_in_a_path_is_hidden_whatever_it_looks_like(client, caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    client.get("/watch/onlyletters/")
    assert "Not Found: /watch/[token]/" in caplog.text
    assert "onlyletters" not in caplog.text
