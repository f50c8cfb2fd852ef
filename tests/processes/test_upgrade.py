"""What the first release stored opens whole. tests/released has its data, and how it was made."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.mailboxes import REPLY_ADDRESS
from unlucky7s.data_folder import SQLITE_FILE

RELEASED = Path(__file__).parent.parent / "released"
CHECK = "from tests.released.check import check_everything; check_everything()"


def test_its_database_is_migrated(make_site):
    site = make_site(REPLY_ADDRESS=REPLY_ADDRESS)
    with closing(sqlite3.connect(site.folder / SQLITE_FILE)) as database:
        database.executescript((RELEASED / "database.sql").read_text())

    site.run("migrate")

    assert ": ok" in site.run("shell", "-c", CHECK).stdout


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_its_backup_is_restored(database, make_site, request):
    server = database == "postgresql" and request.getfixturevalue("postgresql_server")
    url = server.new_database() if server else ""
    site = make_site(REPLY_ADDRESS=REPLY_ADDRESS, DATABASE_URL=url)

    site.run("restore", RELEASED / "backup.zip")

    assert ": ok" in site.run("shell", "-c", CHECK).stdout
