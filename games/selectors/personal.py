"""Everything that the site keeps about one player, for them to download.

It holds no key or token, and no hand from a round that is unfinished. Of a game that they have
left it holds what they said, and the rounds that had ended by then.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q

from accounts.models import User
from games.models import ChatMessage, Game, Invitation, Seat
from games.records import Record, write_record
from games.selectors.clubs.outside import personal_clubs
from games.selectors.histories import finished_rounds

GAMES_A_BATCH = 50
_ACCOUNT_FIELDS = (
    *("email", "name", "date_joined", "last_login", "time_zone", "quiet_start", "quiet_end"),
    "language",
    *("turn_mail", "digest_time", "move_receipts", "auto_play", "numerals", "mail_stopped"),
    *("habit_choice", "shows_presence", "away", "away_until"),
)
_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def personal_data(user: User) -> dict[str, Any]:
    return {**_account(user), "games": list(_games(user))}


def personal_json(user: User) -> Iterator[str]:
    """The same in pieces, with a line for each game, so that its size costs no memory."""
    yield _encode(_account(user)).removesuffix("}") + ', "games": ['
    for index, game in enumerate(_games(user)):
        yield (",\n" if index else "\n") + _encode(game)
    yield "\n]}\n"


def _account(user: User) -> dict[str, Any]:
    invitations = Invitation.objects.filter(sender=user).select_related("user").order_by("pk")
    return {
        "account": {name: getattr(user, name) for name in _ACCOUNT_FIELDS},
        "push_devices": list(user.push_subscriptions.values("created_at")),
        "api_tokens": list(user.api_tokens.values("name", "created_at", "last_used_on")),
        "clubs": personal_clubs(user),
        "reviews": list(
            user.reviews.order_by("pk").values(
                "mistakes", game=F("seat__game"), round=F("round_number")
            )
        ),
        "invitations_sent": [
            {"game": each.game_id, "to": str(each), "created_at": each.created_at}
            for each in invitations.iterator()
        ],
    }


def _games(user: User) -> Iterator[dict[str, Any]]:
    theirs = Seat.objects.filter(Q(user=user) | Q(former_players=user))
    seat_ids = dict(theirs.values_list("game_id", "pk"))
    game_ids = sorted(seat_ids)
    for first in range(0, len(game_ids), GAMES_A_BATCH):
        yield from _batch(user, {pk: seat_ids[pk] for pk in game_ids[first:][:GAMES_A_BATCH]})


def _batch(user: User, seat_ids: dict[int, int]) -> Iterator[dict[str, Any]]:
    games = list(Game.objects.filter(pk__in=seat_ids).order_by("pk"))
    tables, rounds = defaultdict(list), finished_rounds(games)
    for seat in Seat.objects.filter(game__in=games).select_related("user"):
        tables[seat.game_id].append(seat)
    said: defaultdict[int, list[dict[str, Any]]] = defaultdict(list)
    last_announced: dict[int, datetime] = {}
    for line in ChatMessage.objects.filter(game__in=games, author=user).order_by("number"):
        if line.is_announcement:
            last_announced[line.game_id] = line.created_at
        else:
            said[line.game_id].append({"created_at": line.created_at, "text": line.text})
    for game, played in zip(games, rounds, strict=True):
        seats = tables[game.pk]
        if not (mine := next((each for each in seats if each.pk == seat_ids[game.pk]), None)):
            continue
        if has_left := mine.user_id != user.pk:
            # Nothing is announced about a player who has gone, so they were there until then.
            until = last_announced.get(game.pk, game.created_at)
            played = [each for each in played if each.ended_at < until]
        names = tuple(user.name if each is mine else each.name for each in seats)
        record = Record(names, game.ending, tuple(each.state for each in played), game.rules)
        yield {
            "id": game.pk,
            "name": game.name,
            "status": game.status,
            "started_at": game.started_at,
            "finished_at": game.finished_at,
            "seat": mine.position if game.round_number else None,
            "left": has_left,
            **({} if has_left else _held_seat(mine)),
            "messages": said[game.pk],
            "record": json.loads(write_record(record)) if game.round_number else None,
        }


def _held_seat(seat: Seat) -> dict[str, Any]:
    return {
        "score": seat.score,
        "won": seat.won,
        "notes": seat.notes,
        "plan": seat.stored_plan,
        "habit_choice": seat.habit_choice,
    }
