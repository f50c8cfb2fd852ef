import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots.teaching.review import review
from games.engine.scoring import add_scores
from games.management.files import read_record_file
from games.records import RecordError


class Command(BaseCommand):
    help = "Prints the costliest plays of a record's finished rounds, one JSON object a line."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a record, or - for stdin")
        parser.add_argument(
            "--seed", type=int, default=0, help="the same seed gives the same lines"
        )

    def handle(self, *args: Any, file: str, seed: int, **options: Any) -> None:
        try:
            record = read_record_file(file)
        except RecordError as error:
            raise CommandError(f"{file}: {error}") from None
        totals = (0,) * len(record.players)
        for state in record.rounds:
            if not state.is_over:
                break
            for seat in range(len(totals)):
                for mistake in review(state, seat, totals, record.ending, seed):
                    place = {"round": state.number, "play": mistake.play, "seat": seat}
                    self.stdout.write(json.dumps(place | mistake.stored))
                self.stdout.flush()
            totals = add_scores(totals, state.scores)
