"""Asking people to a game, or to a seat that someone has left."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Q

from accounts.addresses import ADDRESS_LENGTH, needs_verifying
from accounts.models import User
from games.models import Game, Invitation, Notice, Seat
from games.services import limits
from games.services.errors import LimitError, RefusedError
from games.services.locking import locked_table
from games.services.table import Table
from games.voice.refusals import LobbyRefusal


def invite(game_id: int, user: User, *guests: str | User, seat_id: int | None = None) -> None:
    """Invite addresses, or past opponents by name: all of them, or none if one is refused.

    Before the start that is the host's job. Later, any player can offer a vacated seat.
    """
    with locked_table(game_id) as table:
        table.seat_of(user)
        if seat_id is None:
            table.require_host(user)
            table.require_status(Game.Status.LOBBY)
        seat = None if seat_id is None else table.seat_by_id(seat_id)
        if seat and not seat.offer_token:
            raise RefusedError(LobbyRefusal.seat_not_free())
        for guest in guests:
            add_invitation(table, user, guest, seat)


def withdraw(game_id: int, user: User, invitation_id: int) -> None:
    with locked_table(game_id) as table:
        table.seat_of(user)
        invitation = table.game.invitations.filter(pk=invitation_id, is_open=True).first()
        if invitation is None:
            raise RefusedError(LobbyRefusal.invitation_closed())
        if invitation.sender_id != user.pk:
            table.require_host(user)
        table.game.invitations.filter(pk=invitation_id).update(is_open=False)
        table.touch()


def decline(token: str) -> None:
    """Whoever holds the link may turn it down."""
    if invitation := Invitation.objects.filter(token=token, is_open=True).first():
        with locked_table(invitation.game_id) as table:
            table.game.invitations.filter(pk=invitation.pk).update(is_open=False)
            table.touch()


def add_invitation(table: Table, sender: User, guest: str | User, seat: Seat | None = None) -> None:
    """Inviting someone who has an open invitation does nothing, so a double click mails once."""
    invitation = Invitation(game=table.game, seat=seat, sender=sender)
    if isinstance(guest, User):
        if not Seat.objects.filter(user=guest, game__seats__user=sender).exists():
            raise RefusedError(LobbyRefusal.not_an_opponent())
        invitation.user = guest
    else:
        invitation.email = _checked_address(guest, sender)
    address = invitation.user.email if invitation.user else invitation.email
    if any(other.user and other.user.email == address for other in table.seats):
        raise RefusedError(LobbyRefusal.already_seated(guest=str(invitation)))
    same_guest = Q(email=address) | Q(user__email=address)
    if table.game.invitations.filter(same_guest, seat=seat, is_open=True).exists():
        return
    _check_daily_limits(table, sender, same_guest)
    invitation.save()
    table.touch()
    table.notices.append(
        Notice(
            key=f"invitation:{invitation.pk}",
            kind=Notice.Kind.INVITATION,
            user=invitation.user,
            game=table.game,
            invitation=invitation,
        )
    )


def _checked_address(typed: str, sender: User) -> str:
    address = typed.strip().lower()
    try:
        validate_email(address)
    except ValidationError:
        raise RefusedError(LobbyRefusal.not_an_address(typed=typed[:60])) from None
    if len(address) > ADDRESS_LENGTH:
        raise RefusedError(LobbyRefusal.address_too_long(most=ADDRESS_LENGTH))
    if needs_verifying(sender):
        raise RefusedError(LobbyRefusal.inviter_unverified())
    return address


def _check_daily_limits(table: Table, sender: User, same_guest: Q) -> None:
    today = Invitation.objects.filter(sender=sender, created_at__gt=table.now - timedelta(days=1))
    if today.count() >= limits.INVITATIONS_A_DAY:
        raise LimitError(LobbyRefusal.too_many_invitations(most=limits.INVITATIONS_A_DAY))
    if today.filter(same_guest).count() >= limits.INVITATIONS_A_DAY_TO_ONE_PERSON:
        raise LimitError(
            LobbyRefusal.invited_too_often(most=limits.INVITATIONS_A_DAY_TO_ONE_PERSON)
        )
