from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from unlucky7s.doctor import Verdict, examine


class Command(BaseCommand):
    help = "Checks the settings, database, workers, mail and stored games, and says what to fix."
    # Django's own checks are among the findings.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--mail-to", default="", metavar="ADDRESS", help="send a test mail here"
        )
        parser.add_argument(
            "--games", type=int, default=1000, metavar="N", help="replay the newest N (1000)"
        )

    def handle(self, *args: Any, mail_to: str, games: int, **options: Any) -> None:
        styles = {Verdict.NOTE: self.style.WARNING, Verdict.FAULT: self.style.ERROR}
        faults = 0
        for finding in examine(mail_to, max(games, 0)):
            self.stdout.write(f"{finding.verdict:6}{finding.text}", styles.get(finding.verdict))
            if finding.fix:
                self.stdout.write(f"{'':6}{finding.fix}")
            self.stdout.flush()
            faults += finding.verdict is Verdict.FAULT
        if faults:
            raise CommandError(f"Faults found: {faults}.")
