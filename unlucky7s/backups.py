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
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, models, transaction
from django.utils import timezone

from accounts.models import User
from games.notifications import vapid
from games.private_files import write_private
from unlucky7s import data_folder
from unlucky7s.schema import Migration, Table, applied_migrations, known_migrations, tables_at

FORMAT = "unlucky7s-backup/1"
MANIFEST = "manifest.json"
KEY_FILES = (data_folder.SECRET_KEY_FILE, vapid.KEY_FILE)
BATCH_SIZE = 2000


class BackupError(Exception):
    pass


def write_backup(file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, _snapshot():
        migrations = _latest_applied_migrations()
        manifest = {"format": FORMAT, "made_at": timezone.now(), "migrations": migrations}
        archive.writestr(MANIFEST, json.dumps(manifest, default=_to_text))
        for name in KEY_FILES:
            if (key := settings.DATA_DIR / name).exists():
                archive.write(key, f"keys/{name}")
        for table in tables_at(migrations):
            names = list(_columns(table))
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
    tables = tables_at(migrations)
    with transaction.atomic():
        # Migrating makes rows of its own, such as permissions.
        for table in tables:
            table._base_manager.all().delete()
        for table in tables:
            with archive.open(_member(table)) as member:
                rows = _read_rows(table, member)
                while batch := list(islice(rows, BATCH_SIZE)):
                    table._base_manager.bulk_create(batch)
            _number_on_from_last_row(table)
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
    applied = applied_migrations()
    if not applied:
        raise BackupError("There is no site here. Check UNLUCKY7S_DATA and DATABASE_URL.")
    if applied - known_migrations():
        raise BackupError("The database is from a newer version of Unlucky 7s. Upgrade first.")
    # Names start with their number, so each app's last entry is its latest.
    return list(dict(sorted(applied)).items())


def _number_on_from_last_row(table: Table) -> None:
    """Rows that come with their ids don't move PostgreSQL's counter, as they do SQLite's."""
    if connection.vendor != "postgresql":
        return
    last = table._base_manager.order_by("pk").values_list("pk", flat=True).last()
    if isinstance(last, int):
        with connection.cursor() as cursor:
            # A table whose key is another's has no counter, and `setval` passes over a null.
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [table._meta.db_table, table._meta.pk.column, last],
            )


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
    if its_format != FORMAT or set(migrations) - known_migrations():
        raise BackupError("The backup is from a newer version of Unlucky 7s. Upgrade first.")
    if missing := {_member(table) for table in tables_at(migrations)} - set(archive.namelist()):
        raise BackupError(f"The backup lacks {min(missing)}.")
    return archive, migrations


def _refuse_to_overwrite(keys: dict[str, bytes]) -> None:
    if any(app == "accounts" for app, _ in applied_migrations()) and User.objects.exists():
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


def _columns(table: Table) -> dict[str, "models.Field[Any, Any]"]:
    fields = (field for field in table._meta.get_fields() if isinstance(field, models.Field))
    return {field.attname: field for field in fields if field.concrete and not field.many_to_many}


def _line(values: Any) -> bytes:
    return json.dumps(values, default=_to_text, separators=(",", ":")).encode() + b"\n"


def _to_text(value: date | time | timedelta) -> str:
    if isinstance(value, timedelta):
        return str(DjangoJSONEncoder().default(value))
    # That encoder would drop a time's microseconds.
    return value.isoformat()


def _read_rows(table: Table, lines: IO[bytes]) -> Iterator[models.Model]:
    by_name = _columns(table)
    fields = [by_name[name] for name in json.loads(lines.readline())]
    for line in lines:
        values = zip(fields, json.loads(line), strict=True)
        yield table(**{field.attname: field.to_python(value) for field, value in values})
