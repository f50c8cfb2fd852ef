"""A whole site in one zip file, which can be restored to either kind of database.

The file holds `manifest.json`, the data folder's keys under `keys/`, and each table under
`tables/`: a line of field names, then a line for each row. The manifest names the migrations
that the rows fit, so a later version can restore them and migrate onward.
"""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.duration import duration_iso_string

from accounts.models import User
from games.private_files import write_private
from unlucky7s import data_folder

FORMAT = "unlucky7s-backup/1"
MANIFEST = "manifest.json"
KEY_PATTERNS = ("*key*", "*.pem")
BATCH_SIZE = 2000

Migration = tuple[str, str]
Table = type[models.Model]


class BackupError(Exception):
    pass


def write_backup(file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, _snapshot():
        migrations = _latest_applied_migrations()
        manifest = {"format": FORMAT, "made_at": timezone.now(), "migrations": migrations}
        archive.writestr(MANIFEST, json.dumps(manifest, default=_to_text))
        for key in {path for pattern in KEY_PATTERNS for path in settings.DATA_DIR.glob(pattern)}:
            if key.is_file() and key.suffix != ".zip":
                archive.write(key, f"keys/{key.name}")
        for table in _tables_at(migrations):
            names = [field.attname for field in table._meta.fields]
            rows = table._base_manager.order_by("pk").values_list(*names).iterator(BATCH_SIZE)
            with archive.open(_member(table), "w", force_zip64=True) as member:
                member.write(_line(names))
                member.writelines(map(_line, rows))


def restore_backup(file: IO[bytes]) -> None:
    archive, migrations = _open_backup(file)
    keys = {
        Path(name).name: archive.read(name)
        for name in archive.namelist()
        if name.startswith("keys/")
    }
    _refuse_to_overwrite(keys)
    for app, name in migrations:
        call_command("migrate", app, name, verbosity=0)
    tables = _tables_at(migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        # Migrating makes rows of its own, such as permissions.
        for statement in connection.ops.sql_flush(no_style(), [t._meta.db_table for t in tables]):
            cursor.execute(statement)
        for table in tables:
            with archive.open(_member(table)) as member:
                rows = _read_rows(table, member)
                while batch := list(islice(rows, BATCH_SIZE)):
                    table._base_manager.bulk_create(batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
        connection.check_constraints()
        for name, key in keys.items():
            write_private(settings.DATA_DIR / name, key)
    call_command("migrate", verbosity=0)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Reads every table as of one moment, while players go on moving."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            # An atomic block would take SQLite's write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _latest_applied_migrations() -> list[Migration]:
    loader = MigrationLoader(connection)
    applied = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
    if not applied:
        raise BackupError("There is no site here. Check UNLUCKY7S_DATA and DATABASE_URL.")
    if loader.applied_migrations.keys() - loader.graph.nodes.keys():
        raise BackupError("The database is from a newer version of Unlucky 7s. Upgrade first.")
    # Names start with their number, so each app's last entry is its latest.
    return list(dict(applied).items())


def _tables_at(migrations: list[Migration]) -> list[Table]:
    apps = MigrationLoader(None).graph.make_state(migrations).apps
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _open_backup(file: IO[bytes]) -> tuple[zipfile.ZipFile, list[Migration]]:
    try:
        archive = zipfile.ZipFile(file)
        if damaged := archive.testzip():
            raise BackupError(f"The backup is damaged, at {damaged}.")
        manifest = json.loads(archive.read(MANIFEST))
        its_format = manifest["format"]
        migrations = [(app, name) for app, name in manifest["migrations"]]
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
        raise BackupError("This is not a whole Unlucky 7s backup.") from error
    if its_format != FORMAT or set(migrations) - MigrationLoader(None).graph.nodes.keys():
        raise BackupError("The backup is from a newer version of Unlucky 7s. Upgrade first.")
    if missing := {_member(table) for table in _tables_at(migrations)} - set(archive.namelist()):
        raise BackupError(f"The backup lacks {min(missing)}.")
    return archive, migrations


def _refuse_to_overwrite(keys: dict[str, bytes]) -> None:
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise BackupError(
            "This database already has accounts, and nothing was changed. "
            "Restore into a new UNLUCKY7S_DATA folder or an empty PostgreSQL database."
        )
    key_file = settings.DATA_DIR / data_folder.SECRET_KEY_FILE
    if (
        connection.vendor != "sqlite"
        and (settings.DATA_DIR / data_folder.SQLITE_FILE).exists()
        and keys.get(key_file.name) != key_file.read_bytes()
    ):
        raise BackupError(
            f"{settings.DATA_DIR} holds another site's keys. Choose a new UNLUCKY7S_DATA folder."
        )


def _member(table: Table) -> str:
    return f"tables/{table._meta.db_table}.jsonl"


def _line(values: Any) -> bytes:
    return json.dumps(values, default=_to_text, separators=(",", ":")).encode() + b"\n"


def _to_text(value: date | time | timedelta) -> str:
    # Django's own encoder would drop the microseconds.
    return duration_iso_string(value) if isinstance(value, timedelta) else value.isoformat()


def _read_rows(table: Table, lines: IO[bytes]) -> Iterator[models.Model]:
    by_name = {field.attname: field for field in table._meta.fields}
    fields = [by_name[name] for name in json.loads(lines.readline())]
    for line in lines:
        values = zip(fields, json.loads(line), strict=True)
        yield table(**{field.attname: field.to_python(value) for field, value in values})
