from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.management.files import read_record_file
from games.records import RecordError


class Command(BaseCommand):
    help = "Replays game records, and prints each one's totals or its first fault."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for stdin")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        all_ok = True
        for name in files:
            try:
                verdict = "ok " + " ".join(map(str, read_record_file(name).totals))
            except RecordError as error:
                verdict, all_ok = f"error: {error}", False
            self.stdout.write(f"{name}: {verdict}")
        if not all_ok:
            raise SystemExit(1)
