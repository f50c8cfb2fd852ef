"""What a finished game's rematch is to one of its players."""

from enum import StrEnum

from games.models import Game, Invitation


class Rematch(StrEnum):
    NONE = "none"
    CANCELLED = "cancelled"
    OPEN = "open"
    SEATED = "seated"
    PLAYED = "played"
    CLOSED = "closed"


def rematch_state(rematch_id: int | None, user_id: int) -> Rematch:
    """Whoever declined or left may still join, but not one whom its host has turned away."""
    if rematch_id is None:
        return Rematch.NONE
    game = Game.objects.get(pk=rematch_id)
    if game.status == Game.Status.CANCELLED:
        return Rematch.CANCELLED
    if game.seats.filter(user_id=user_id).exists():
        return Rematch.PLAYED if game.status == Game.Status.FINISHED else Rematch.SEATED
    if game.status != Game.Status.LOBBY:
        return Rematch.CLOSED
    latest = game.invitations.filter(user_id=user_id).order_by("pk").last()
    if latest and latest.is_open:
        return Rematch.OPEN
    is_withdrawn = latest and latest.closed_as == Invitation.ClosedAs.WITHDRAWN
    is_turned_away = is_withdrawn or game.removed_guests.filter(pk=user_id).exists()
    return Rematch.CLOSED if is_turned_away else Rematch.OPEN
