import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import timezone

from games.private_files import new_private_file
from unlucky7s.backups import BackupError, write_backup


class Command(BaseCommand):
    help = "Saves the database and the keys in one file. Safe while the site is running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            default=".",
            help="a new file, a folder to put a dated file in, or - for standard output",
        )

    def handle(self, *args: Any, target: str, **options: Any) -> None:
        try:
            if target == "-":
                write_backup(sys.stdout.buffer)
            else:
                self.stdout.write(f"Saved {save(Path(target))}")
        except BackupError as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            raise CommandError(f"Can't read the database: {error}") from error
        except OSError as error:
            raise CommandError(f"Can't write {target}: {error.strerror}.") from error


def save(path: Path) -> Path:
    if path.is_dir():
        path /= f"unlucky7s-{timezone.now():%Y%m%d-%H%M%S}.zip"
    if path.exists():
        raise BackupError(f"{path} already exists. Choose another name.")
    # Not by hard link, which a USB stick or a network drive may lack.
    with new_private_file(path, replace=True) as file:
        write_backup(file)
    return path
