"""Whom an invitation is for, and where they stand."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Q

from accounts.models import User
from games.models import Game, Invitation, Seat


class Place(StrEnum):
    """What someone has in a game."""

    WAITING = "waiting"
    PLAYING = "playing"
    NEXT_DEAL = "next-deal"
    OVER = "over"


@dataclass(frozen=True)
class Guest:
    """`account` is None for a newcomer, and `place` for anyone who hasn't joined."""

    address: str
    account: User | None
    place: Place | None
    language: str = ""


def guest_of(invitation: Invitation) -> Guest:
    account = invitation.user or User.objects.filter(email=invitation.email).first()
    if account is None:
        return Guest(invitation.email, None, None, invitation.written_in)
    place = place_in(invitation.game_id, account)
    return Guest(account.email, account, place, account.language or invitation.written_in)


def place_in(game_id: int, user: User) -> Place | None:
    theirs = Seat.objects.filter(Q(user=user) | Q(successor=user), game_id=game_id)
    if not (seat := theirs.select_related("game").first()):
        return None
    if seat.game.status == Game.Status.LOBBY:
        return Place.WAITING
    if not seat.game.is_under_way:
        return Place.OVER
    return Place.PLAYING if seat.user_id == user.pk else Place.NEXT_DEAL
