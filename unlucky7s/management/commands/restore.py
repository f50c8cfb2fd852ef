import io
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from accounts.models import User
from games.models import Game
from unlucky7s.backups import BackupError, restore_backup


class Command(BaseCommand):
    help = "Loads a backup into an empty site, on SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", help="a file made by backup, or - for standard input")

    def handle(self, *args: Any, source: str, **options: Any) -> None:
        try:
            file = io.BytesIO(sys.stdin.buffer.read()) if source == "-" else Path(source).open("rb")  # noqa: SIM115
            with file:
                restore_backup(file)
        except BackupError as error:
            raise CommandError(error) from error
        except (DatabaseError, OSError) as error:
            raise CommandError(f"Can't restore {source}: {error}") from error
        self.stdout.write(
            f"Restored. Accounts: {User.objects.count()}. Games: {Game.objects.count()}. "
            "If the site is running, restart it so that it reads its keys again."
        )
