import json
import re
import stat
import subprocess
import sys
import zipfile

import pytest

from tests.servers import Site

# Starts games for as long as it is left running, as players do during a backup.
KEEP_WRITING = """
from tests.helpers import random_round, start_game, make_user
users = [make_user(email=f"busy{n}@example.test") for n in range(4)]
while True:
    start_game(random_round(plays=30), users=users)
    print("writing", flush=True)
"""
ONE_GAME = """
from games.engine.scoring import Ending
from games.models import Seat
from tests.helpers import random_round, start_game
start_game(random_round(), random_round(number=2, plays=9), ending=Ending(rounds=3), bots=1)
Seat.objects.update(notes="Zoë's 🁣\\n", stored_plan={"duck": True})
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("original"))
    site.run("migrate")
    site.run("shell", "-c", ONE_GAME)
    (site.folder / "vapid.pem").write_text("a second key")
    (site.folder / "hockey.txt").write_text("the operator's own")
    site.backup = site.folder / "first.zip"
    site.run("backup", site.backup)
    return site


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "/" in name}


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        files = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(files["manifest.json"])
        change(manifest, files)
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return target


def test_a_site_moves_to_postgresql_and_back_unchanged(
    original, make_site, postgresql_server, tmp_path
):
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600
    moved = make_site(DATABASE_URL=postgresql_server.new_database())
    moved.run("migrate")
    assert "Accounts: 3. Games: 1." in moved.run("restore", original.backup).stdout
    assert not (moved.folder / "hockey.txt").exists()
    for key in ("secret-key", "vapid.pem"):
        assert (moved.folder / key).read_text() == (original.folder / key).read_text()
    assert moved.run("export", 1).stdout == original.run("export", 1).stdout

    back = make_site()
    command = [sys.executable, "-m", "unlucky7s"]
    piped = subprocess.check_output([*command, "backup", "-"], env=moved.environment)
    subprocess.run([*command, "restore", "-"], input=piped, env=back.environment, check=True)
    back.run("backup", tmp_path)
    assert contents(next(tmp_path.glob("unlucky7s-*.zip"))) == contents(original.backup)
    joined = "from accounts.models import User; print(User.objects.first().date_joined)"
    assert back.run("shell", "-c", joined).stdout == original.run("shell", "-c", joined).stdout

    assert moved.demo("--bots", 3)[0]["id"] == 2


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_taken_during_play_is_of_one_moment(database, make_site, request, tmp_path):
    server = database == "postgresql" and request.getfixturevalue("postgresql_server")
    site = make_site(DATABASE_URL=server.new_database() if server else "")
    site.run("migrate")
    writer = site.launch("unlucky7s", "shell", "-c", KEEP_WRITING, ready_text="writing")
    site.run("backup", tmp_path / "busy.zip")
    assert writer.is_running
    rows = {name: lines.count(b"\n") - 1 for name, lines in contents(tmp_path / "busy.zip").items()}
    games = rows["tables/games_game.jsonl"]
    assert rows["tables/games_seat.jsonl"] == rows["tables/games_hand.jsonl"] == 4 * games > 0


def test_a_backup_from_an_older_version_is_migrated(original, make_site, tmp_path):
    def before_the_admin_log_changed(manifest, files):
        manifest["migrations"] = [
            *(dict(manifest["migrations"]) | {"admin": "0001_initial"}).items()
        ]

    site = make_site()
    site.run("migrate")
    site.run(
        "restore", rewritten(original.backup, tmp_path / "old.zip", before_the_admin_log_changed)
    )
    site.run("migrate", "--check")
    assert site.run("export", 1).stdout == original.run("export", 1).stdout


def test_nothing_is_overwritten(original):
    assert "already exists" in original.run("backup", original.backup, check=False).stderr
    assert "already has accounts" in original.run("restore", original.backup, check=False).stderr


def test_an_unusable_backup_changes_nothing(original, make_site, tmp_path):
    def from_the_future(manifest, files):
        manifest["migrations"].append(["games", "9999_future"])

    cut = tmp_path / "cut.zip"
    cut.write_bytes(original.backup.read_bytes()[:-100])
    newer = rewritten(original.backup, tmp_path / "newer.zip", from_the_future)
    site = make_site()
    assert "not a whole Unlucky 7s backup" in site.run("restore", cut, check=False).stderr
    assert "newer version" in site.run("restore", newer, check=False).stderr
    assert "There is no site here" in site.run("backup", tmp_path, check=False).stderr
    assert (site.folder / "secret-key").read_text() != (original.folder / "secret-key").read_text()


def test_a_club_survives_a_backup_and_rebuilds_the_same(make_site, tmp_path):
    first, second = make_site(), make_site()
    first.run("migrate")
    first.run("shell", "-c", "from tests.clubs import club_with_history; club_with_history(9)")
    first.run("backup", tmp_path / "first.zip")
    second.run("restore", tmp_path / "first.zip")
    assert second.run("rebuild-clubs").stdout == "Clubs rebuilt: 1\n"
    second.run("backup", tmp_path / "second.zip")
    before, after = (contents(tmp_path / name) for name in ("first.zip", "second.zip"))
    tables = [name for name in before if re.search("club|member|entry", name)]
    assert len(tables) == 4
    # When it next looks at its games is all that a rebuild changes besides.
    before, after = (
        [re.sub(rb'"\d{4}-[^"]+"', b"", each[name]) for name in tables] for each in (before, after)
    )
    assert after == before
