"""Several games with their seats, in one query that leaves out what a summary doesn't read."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import groupby
from operator import itemgetter, or_
from typing import NamedTuple

from django.db import connection
from django.db.models import Case, F, Q, When

from accounts.models import User
from games.models import Game, Seat
from games.selectors.compiled import CompiledQuery, argument, columns_of
from games.selectors.talk import unread_count

# A query is kept for each number of games, up to this many.
_AT_ONCE = 32


_GAME = columns_of(
    Game, "named_after", "join_token", "watch_token", "webhook_url", "due_at", "created_at"
)
_SEAT = columns_of(
    Seat,
    *("clock_from", "time_left", "warn_at", "remind_at", "reminders_sent", "out_of_time"),
    *("think_at", "missed_turns", "private_version", "stored_plan", "habit_choice", "hint"),
    *("notes", "seen_round", "seen_plays", "moved_round", "moved_plays", "chat_read"),
    *("chat_mailed", "watching_at"),
)
_USER = ["id", "name", "time_zone"]


class Glance(NamedTuple):
    """`unread` counts the chat that is new to the reader."""

    game: Game
    seats: list[Seat]
    unread: int


def glances(game_ids: Sequence[int], reader_id: int) -> Iterator[Glance]:
    seat_from, user_from = len(_GAME), len(_GAME) + len(_SEAT)
    users: dict[int, User] = {}
    for first in range(0, len(game_ids), _AT_ONCE):
        ids = {f"game_{place}": pk for place, pk in enumerate(game_ids[first : first + _AT_ONCE])}
        for _, group in groupby(_query(len(ids)).rows(reader_id=reader_id, **ids), itemgetter(0)):
            rows, seats = list(group), []
            for row in rows:
                seats.append(
                    seat := Seat.from_db(connection.alias, _SEAT, row[seat_from:user_from])
                )
                if seat.user_id is not None:
                    if seat.user_id not in users:
                        users[seat.user_id] = User.from_db(
                            connection.alias, _USER, row[user_from:-1]
                        )
                    seat.user = users[seat.user_id]
            game = Game.from_db(connection.alias, _GAME, rows[0][:seat_from])
            yield Glance(game, seats, sum(row[-1] for row in rows))


@cache
def _query(count: int) -> CompiledQuery:
    reader = argument("reader_id")
    is_behind = Q(user_id=reader, chat_read__lt=F("game__chat_count"))
    wanted = (Q(game_id=argument(f"game_{place}")) for place in range(count))
    seats = Seat.objects.filter(reduce(or_, wanted))
    return CompiledQuery(
        seats.annotate(unread=Case(When(is_behind, unread_count(reader)), default=0)).order_by(
            "game_id", "position"
        ),
        *(f"game__{name}" for name in _GAME),
        *_SEAT,
        *(f"user__{name}" for name in _USER),
        "unread",
    )
