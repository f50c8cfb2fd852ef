import json
from dataclasses import asdict, replace
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.languages import language_choices
from games.engine.scoring import STANDARD_ENDING, STANDARD_TARGET, Ending
from games.engine.sizes import TABLE_SIZES
from games.management.database import needs_migrating
from games.management.files import read_record_file
from games.notifications.links import page_url
from games.records import Record, RecordError
from games.services import limits
from games.services.demo import create_demo_game


class Command(BaseCommand):
    help = "Makes accounts and starts games, for trying the product or reproducing a position."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, choices=TABLE_SIZES, help="default: 4")
        parser.add_argument("--bots", type=int, default=0, help="seats for computer players")
        parser.add_argument(
            "--rounds", type=int, help=f"end after this many, not at {STANDARD_TARGET} points"
        )
        parser.add_argument("--games", type=int, default=1)
        parser.add_argument("--from", metavar="FILE", help="start where this record stops")
        parser.add_argument(
            "--language",
            choices=dict(language_choices()),
            default="",
            help="of the accounts; default: the browser's",
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        record = _starting_record(options["from"], options["players"], options["rounds"])
        if not 0 <= options["bots"] < len(record.players):
            raise CommandError(f"--bots must be from 0 to {len(record.players) - 1}.")
        if options["games"] < 1:
            raise CommandError("--games must be 1 or more.")
        # A demo may be the first thing that a new site is asked for.
        if needs_migrating():
            call_command("migrate", verbosity=0)
        games = [
            _start(record, options["bots"], options["language"]) for _ in range(options["games"])
        ]
        self.stdout.write(json.dumps(games) if options["json"] else "\n".join(map(_words, games)))


def _starting_record(file: str | None, players: int | None, rounds: int | None) -> Record:
    if file is None:
        record = Record(
            tuple(f"Player {seat + 1}" for seat in range(players or 4)), STANDARD_ENDING
        )
    else:
        try:
            record = read_record_file(file)
        except RecordError as error:
            raise CommandError(f"{file}: {error}") from None
        if players not in (None, len(record.players)):
            raise CommandError(f"--players is {players}, but {file} has {len(record.players)}.")
    if rounds is not None:
        if rounds < (fewest := max(len(record.rounds), 1)):
            raise CommandError(f"--rounds must be {fewest} or more.")
        record = replace(record, ending=Ending(rounds=rounds))
    ending = record.ending
    if (ending.rounds or 0) > limits.ROUNDS or (ending.points or 0) > limits.TARGET_POINTS:
        raise CommandError(
            f"A game lasts at most {limits.ROUNDS} rounds, or to {limits.TARGET_POINTS} points."
        )
    return record


def _start(record: Record, computers: int, language: str) -> dict[str, Any]:
    game_id, players = create_demo_game(record, computers, language)
    url = page_url("game", game_id)
    return {"id": game_id, "url": url, "players": [asdict(player) for player in players]}


def _words(game: dict[str, Any]) -> str:
    lines = [
        "  {name}: {email}, password {password}".format_map(player)
        if player["email"]
        else "  {name}: a computer player".format_map(player)
        for player in game["players"]
    ]
    return "\n".join([f"Game {game['id']}: {game['url']}", *lines])
