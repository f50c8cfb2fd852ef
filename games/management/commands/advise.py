from datetime import UTC, datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.bots.horizon import with_end_in_sight
from games.bots.levels import STRONGEST, Duty, Level
from games.bots.players import choose_move
from games.engine.dominoes import write_dominoes
from games.management.files import input_lines, read_limited_record
from games.records import RecordError


class Command(BaseCommand):
    help = (
        "Reads unfinished records from standard input, one JSON document a line, "
        "and answers each with the computer's move for the seat to act."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--level",
            type=str.lower,
            choices=[level.value for level in Level],
            default=STRONGEST.value,
            help="default: %(default)s",
        )
        parser.add_argument(
            "--seed", type=int, default=0, help="the same seed and knowledge give the same move"
        )
        parser.add_argument(
            "--stand-in",
            action="store_true",
            help="the move that a stand-in would make, at any level",
        )

    def handle(
        self, *args: Any, level: str, seed: int, stand_in: bool = False, **options: Any
    ) -> None:
        for line in input_lines():
            self.stdout.write(answer(line, Duty.STAND_IN if stand_in else Level(level), seed))
            self.stdout.flush()


def answer(line: bytes, level: Level | Duty, seed: int) -> str:
    try:
        view = read_limited_record(line, "line").view_to_act()
    except RecordError as error:
        return f"error: {error}"
    view = with_end_in_sight(view, datetime.now(UTC))
    return write_dominoes(choose_move(view, level, seed))
