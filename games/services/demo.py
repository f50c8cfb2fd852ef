"""Games with made-up accounts, for trying the product and reproducing a position."""

import secrets
from dataclasses import dataclass, replace

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.models import NAME_LENGTH, User
from accounts.text import one_line
from games.bots.levels import STRONGEST
from games.engine.rounds import RoundState
from games.models import Game, Notice, Seat, Source
from games.records import Record
from games.services import flow
from games.services.api_tokens import make_token
from games.services.lobby import GameOptions, new_game
from games.services.locking import locked_table
from games.services.table import Table


@dataclass(frozen=True)
class DemoPlayer:
    """A computer player has no address, password or token."""

    name: str
    email: str | None = None
    password: str | None = None
    token: str | None = None


def create_demo_game(
    record: Record, computers: int = 0, language: str = ""
) -> tuple[int, list[DemoPlayer]]:
    """Start where `record` stops, with new accounts in the first seats and computers after."""
    names = [
        one_line(name)[:NAME_LENGTH] or f"Player {number}"
        for number, name in enumerate(record.players, start=1)
    ]
    people = len(names) - computers
    batch = secrets.token_hex(4)
    players = [
        DemoPlayer(name, f"player{number}.{batch}@example.test", secrets.token_hex(8))
        for number, name in enumerate(names[:people], start=1)
    ]
    # Hashing is slow, and on SQLite every player would wait for a transaction around it.
    hashes = [make_password(player.password) for player in players]
    with transaction.atomic():
        users = [_verified_user(*each, language) for each in zip(players, hashes, strict=True)]
        players = [
            replace(player, token=make_token(user, "Demo"))
            for player, user in zip(players, users, strict=True)
        ]
        game_id = start_from_record(record, users, names[people:])
        Notice.objects.filter(game_id=game_id, kind=Notice.Kind.RESULT).delete()
    return game_id, players + [DemoPlayer(name) for name in names[people:]]


@transaction.atomic
def start_from_record(record: Record, users: list[User], computer_names: list[str]) -> int:
    seats = [Seat(user=user) for user in users]
    seats += [Seat(computer_name=name, computer_level=STRONGEST) for name in computer_names]
    game = new_game(
        users[0], GameOptions("Demo game", len(seats), record.ending, rules=record.rules)
    )
    with locked_table(game.pk) as table:
        table.seat_in_order(seats)
        table.game.status, table.game.started_at = Game.Status.PLAYING, table.now
        for state in record.rounds:
            if state.number > 1:
                flow.score_round(table)
            _replay(table, state)
        if not record.rounds:
            table.deal()
    return game.pk


def _verified_user(player: DemoPlayer, password_hash: str, language: str) -> User:
    user = User.objects.create(
        email=player.email or "",
        password=password_hash,
        name=player.name,
        language=language,
        quiet_choice=User.QuietChoice.CHOSEN,
    )
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


def _replay(table: Table, state: RoundState) -> None:
    table.deal(state.deal)
    moves = [(seat, chosen) for seat, chosen in enumerate(state.passes) if chosen]
    for position, dominoes in moves + [(play.seat, (play.domino,)) for play in state.plays]:
        seat = table.seats[position]
        table.apply(seat, dominoes, Source.PAGE if seat.user else Source.COMPUTER)
        seat.catch_up(state.number, table.state.play_count)
