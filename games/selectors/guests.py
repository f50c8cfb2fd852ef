"""The ways into a game: its links, its invitations, and who could be asked."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Max
from django.utils import timezone

from games.models import Game, Invitation, Seat
from games.selectors.guest_list import OpenInvitation, guest_list
from games.selectors.offers import find_offer, waits_for_next_deal
from games.selectors.seating import seated_game
from games.selectors.summaries import GameSummary, Player, summarize

MOST_OPPONENTS = 30


@dataclass(frozen=True)
class Sharing:
    """Whom a game is open to. `join_token` and `watch_token` are empty for all but the host."""

    join_token: str
    watch_token: str
    has_webhook: bool
    seat_tokens: Mapping[int, str]
    invitations: tuple[OpenInvitation, ...]
    declined: tuple[str, ...] = ()


@dataclass(frozen=True)
class OfferView:
    """What the holder of a join link is shown."""

    token: str
    game: GameSummary
    is_open: bool
    is_seated: bool
    is_personal: bool
    inviter: str
    address: str
    seat: Player | None
    waits_for_deal: bool = False
    is_too_late: bool = False
    picked_language: str = ""
    inviter_language: str = ""


def sharing_of(game_id: int, user_id: int) -> Sharing:
    game, seats = seated_game(game_id, user_id)
    is_host = game.host_id == user_id
    invitations, declined = guest_list(game, user_id)
    return Sharing(
        join_token=game.join_token if is_host else "",
        watch_token=(game.watch_token or "") if is_host else "",
        has_webhook=bool(game.webhook_url),
        seat_tokens={
            seat.pk: seat.offer_token
            for seat in seats
            if seat.offer_token and not seat.successor_id
        },
        invitations=invitations,
        declined=declined,
    )


def past_opponents(user_id: int, game_id: int) -> list[tuple[int, str]]:
    """The ids and names of people met lately who are neither in this game nor invited to it."""
    seated = Seat.objects.filter(game_id=game_id, user__isnull=False)
    invited = Invitation.objects.filter(game_id=game_id, is_open=True, user__isnull=False)
    rows = (
        Seat.objects.filter(game__seats__user_id=user_id, user__is_active=True)
        .exclude(user__in=seated.values("user"))
        .exclude(user__in=invited.values("user"))
        .values("user_id", "user__name")
        .annotate(latest=Max("game_id"))
        .order_by("-latest", "user__name")[:MOST_OPPONENTS]
    )
    return [(row["user_id"], row["user__name"]) for row in rows]


def offer_view(token: str, user_id: int | None) -> OfferView:
    """Raises `Game.DoesNotExist` for a link that leads nowhere."""
    offer = find_offer(token)
    game = Game.objects.get(pk=offer.game_id)
    seats = list(game.seats.select_related("user"))
    summary = summarize(game, seats)
    host = next((player.name for player in summary.players if player.is_host), "")
    invitation = Invitation.objects.filter(token=token).select_related("sender").first()
    offered = next((seat for seat in seats if seat.pk == offer.seat_id), None)
    waits = offered is not None and waits_for_next_deal(offered, user_id, offer.invitation_id)
    is_too_late = waits and not summary.has_another_deal(timezone.now())
    return OfferView(
        token=token,
        game=summary,
        is_open=offer.is_open and not is_too_late,
        is_too_late=is_too_late,
        waits_for_deal=waits,
        is_seated=user_id is not None
        and any(user_id in (seat.user_id, seat.successor_id) for seat in seats),
        is_personal=invitation is not None,
        inviter=invitation.sender.name if invitation and invitation.sender else host,
        address=invitation.email if invitation else "",
        picked_language=invitation.language if invitation else "",
        inviter_language=invitation.written_in if invitation else "",
        seat=next((player for player in summary.players if player.seat_id == offer.seat_id), None),
    )


# Released names.
Doors, doors = Sharing, sharing_of
