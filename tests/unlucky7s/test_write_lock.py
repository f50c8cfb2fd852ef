"""On SQLite a transaction keeps every player waiting, so nothing slow may happen inside one."""

import io

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.core.management import call_command
from django.db import connection

from unlucky7s.backups import write_backup


@pytest.mark.parametrize("command", ["demo --games 2", "make_admin boss@example.test"])
def test_passwords_are_hashed_outside_any_transaction(transactional_db, monkeypatch, command):
    held, encode = [], MD5PasswordHasher.encode

    def watched(*arguments):
        held.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    call_command(*command.split())
    assert set(held) == {False}


def test_others_can_write_all_through_a_backup(transactional_db):
    writer = connection.copy()
    counts = []

    class SlowDisk(io.BytesIO):
        def write(self, data):
            with writer.cursor() as cursor:
                cursor.execute("UPDATE django_content_type SET model = model")
                counts.append(cursor.rowcount)
            return super().write(data)

    write_backup(SlowDisk())
    writer.close()
    assert len(counts) > 10
    assert all(counts)
