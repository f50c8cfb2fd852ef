"""What a join link leads to."""

from dataclasses import dataclass

from django.db.models import Q

from games.models import Game, Invitation, Seat


@dataclass(frozen=True)
class Offer:
    """`seat_id` is set when the link is for one seat on offer in a game under way."""

    game_id: int
    is_open: bool
    seat_id: int | None = None
    invitation_id: int | None = None


def find_offer(token: str) -> Offer:
    """Read a game's link, an invitation's or a vacated seat's. Raises `Game.DoesNotExist`."""
    if game := Game.objects.filter(join_token=token).first():
        return Offer(game.pk, is_open=game.status == Game.Status.LOBBY)
    if invitation := Invitation.objects.filter(token=token).first():
        return Offer(invitation.game_id, invitation.is_open, invitation.seat_id, invitation.pk)
    if seat := Seat.objects.filter(offer_token=token).first():
        return Offer(seat.game_id, is_open=seat.successor_id is None, seat_id=seat.pk)
    raise Game.DoesNotExist


def waits_for_next_deal(seat: Seat, user_id: int | None, invitation_id: int | None) -> bool:
    """True of all who would take a seat in play, but a former player of it and their guest."""
    inviter = Invitation.objects.filter(pk=invitation_id or 0).values("sender")
    former = seat.former_players.filter(Q(pk=user_id or 0) | Q(pk__in=inviter))
    return seat.user_id is not None or not former.exists()
