import logging
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.inbound.reading.message import MAX_BYTES
from games.inbound.receiving import receive

logger = logging.getLogger(__name__)

TRY_AGAIN = 75


class Command(BaseCommand):
    help = "Takes one raw message on standard input. Exits 75 if it should be offered again."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        raw = sys.stdin.buffer.read(MAX_BYTES + 1)
        # A mail server counts a pipe that closes early as a failure.
        while sys.stdin.buffer.read(MAX_BYTES):
            pass
        try:
            receive(raw)
        except Exception as error:
            # Any other exit code would bounce a player's move.
            logger.exception("A message could not be handled")
            raise CommandError("Not dealt with: try again.", returncode=TRY_AGAIN) from error
