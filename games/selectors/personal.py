"""Everything that the site keeps about one player, for them to download."""

import json
from typing import Any

from accounts.models import User
from games.models import ChatMessage, Invitation, Seat
from games.selectors.recaps import record_text

_ACCOUNT_FIELDS = (
    *("email", "name", "date_joined", "last_login", "time_zone", "quiet_start", "quiet_end"),
    *("turn_mail", "digest_time", "move_receipts", "auto_play", "numerals", "mail_stopped"),
)


def personal_data(user: User) -> dict[str, Any]:
    """Holds no key or token, and no hand from a round that is unfinished."""
    seats = user.seats.select_related("game").order_by("game_id")
    invitations = Invitation.objects.filter(sender=user).select_related("user").order_by("pk")
    return {
        "account": {name: getattr(user, name) for name in _ACCOUNT_FIELDS},
        "push_devices": list(user.push_subscriptions.values("created_at")),
        "invitations_sent": [
            {"game": each.game_id, "to": str(each), "created_at": each.created_at}
            for each in invitations
        ],
        "games": [_game(seat) for seat in seats],
    }


def _game(seat: Seat) -> dict[str, Any]:
    game = seat.game
    said = ChatMessage.objects.filter(game=game, author_id=seat.user_id, is_announcement=False)
    return {
        "id": game.pk,
        "name": game.name,
        "status": game.status,
        "started_at": game.started_at,
        "finished_at": game.finished_at,
        "seat": seat.position if game.round_number else None,
        "score": seat.score,
        "won": seat.won,
        "notes": seat.notes,
        "plan": seat.stored_plan,
        "messages": list(said.order_by("number").values("created_at", "text")),
        "record": json.loads(record_text(game.pk)) if game.round_number else None,
    }
