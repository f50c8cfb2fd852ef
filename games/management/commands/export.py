from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.models import Game
from games.records import write_record
from games.selectors.rounds import finished_record


class Command(BaseCommand):
    help = "Prints a game's record: its finished rounds only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game_id", type=int, help="the number in the game's address")

    def handle(self, *args: Any, game_id: int, **options: Any) -> None:
        game = Game.objects.filter(pk=game_id).first()
        if game is None:
            raise CommandError(f"There is no game {game_id}.")
        if not game.round_number:
            raise CommandError(f"Game {game_id} has not started, so it has no record.")
        self.stdout.write(write_record(finished_record(game)))
