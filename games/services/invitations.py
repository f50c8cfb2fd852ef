"""Asking people to a game, or to a seat that someone has left."""

from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import Q

from accounts.addresses import ADDRESS_LENGTH, needs_verifying
from accounts.models import User
from accounts.sendable import checked_address
from games.models import Game, Invitation, Notice, Seat
from games.selectors.guest_list import MAILS_AN_INVITATION
from games.selectors.sendings import MailState, invitation_mails, invitation_state
from games.services import limits
from games.services.errors import LimitError, RefusedError
from games.services.locking import locked_table
from games.services.table import Table
from games.voice.refusals import LobbyRefusal


@dataclass(frozen=True)
class Invited:
    """What came of inviting `guest`. `state` is None if they were invited already."""

    guest: str
    state: MailState | None


@dataclass(frozen=True)
class NamedAddress:
    """An address with the name that was typed beside it, which a newcomer starts with."""

    address: str
    name: str


Guest = str | NamedAddress | User


def invite(
    game_id: int, user: User, *guests: Guest, seat_id: int | None = None, language: str = ""
) -> list[Invited]:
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
        return [add_invitation(table, user, guest, seat, language) for guest in guests]


def send_again(game_id: int, user: User, invitation_id: int, mails_seen: int) -> MailState:
    """Refused if it has been mailed since the player saw it mailed `mails_seen` times."""
    with locked_table(game_id) as table:
        invitation = _own_invitation(table, user, invitation_id)
        mails = invitation_mails(game_id).get(invitation.pk, [])
        state = invitation_state(invitation, mails[-1] if mails else None)
        if state in (MailState.UNWANTED, MailState.NO_SERVER):
            raise RefusedError(LobbyRefusal.guest_cannot_be_mailed())
        if state.is_pending or len(mails) > mails_seen:
            raise RefusedError(LobbyRefusal.invitation_just_mailed())
        if len(mails) >= MAILS_AN_INVITATION:
            raise LimitError(LobbyRefusal.invitation_mailed_enough(most=MAILS_AN_INVITATION))
        _check_daily_limits(table, user, _address_of(invitation))
        key = f"invitation:{invitation.pk}:again:{len(mails)}"
        return _mail(table, invitation, key, {"again_by": user.pk})


def withdraw(game_id: int, user: User, invitation_id: int) -> None:
    with locked_table(game_id) as table:
        _close(table, _own_invitation(table, user, invitation_id), Invitation.ClosedAs.WITHDRAWN)


def decline(token: str) -> None:
    """Whoever holds the link may turn it down."""
    if invitation := Invitation.objects.filter(token=token, is_open=True).first():
        with locked_table(invitation.game_id) as table:
            _close(table, invitation, Invitation.ClosedAs.DECLINED)


def add_invitation(
    table: Table, sender: User, guest: Guest, seat: Seat | None = None, language: str = ""
) -> Invited:
    """Inviting someone who has an open invitation does nothing, so a double click mails once."""
    invitation = Invitation(game=table.game, seat=seat, sender=sender, language=language)
    if isinstance(guest, User):
        if not Seat.objects.filter(user=guest, game__seats__user=sender).exists():
            raise RefusedError(LobbyRefusal.not_an_opponent())
        invitation.user = guest
    elif isinstance(guest, NamedAddress):
        invitation.email, invitation.name = _checked_address(guest.address, sender), guest.name
    else:
        invitation.email = _checked_address(guest, sender)
    address = _address_of(invitation)
    if any(other.user and other.user.email == address for other in table.seats):
        raise RefusedError(LobbyRefusal.already_seated(guest=str(invitation)))
    if table.game.invitations.filter(_to(address), seat=seat, is_open=True).exists():
        return Invited(str(invitation), None)
    _check_daily_limits(table, sender, address)
    invitation.save()
    return Invited(str(invitation), _mail(table, invitation, f"invitation:{invitation.pk}", {}))


def _mail(table: Table, invitation: Invitation, key: str, details: dict[str, int]) -> MailState:
    notice = Notice(
        key=key,
        kind=Notice.Kind.INVITATION,
        user=invitation.user,
        game=table.game,
        invitation=invitation,
        details=details,
    )
    table.notices.append(notice)
    table.touch()
    return invitation_state(invitation, notice)


def _own_invitation(table: Table, user: User, invitation_id: int) -> Invitation:
    table.seat_of(user)
    invitation = table.game.invitations.filter(pk=invitation_id, is_open=True).first()
    if invitation is None:
        raise RefusedError(LobbyRefusal.invitation_closed())
    if invitation.sender_id != user.pk:
        table.require_host(user)
    return invitation


def _close(table: Table, invitation: Invitation, how: Invitation.ClosedAs) -> None:
    table.game.invitations.filter(pk=invitation.pk, is_open=True).update(
        is_open=False, closed_as=how
    )
    table.touch()


def _address_of(invitation: Invitation) -> str:
    return invitation.user.email if invitation.user else invitation.email


def _to(address: str) -> Q:
    return Q(email=address) | Q(user__email=address)


def _checked_address(typed: str, sender: User) -> str:
    try:
        address = checked_address(typed)
    except ValidationError as error:
        refusals = {
            "too_long": LobbyRefusal.address_too_long(most=ADDRESS_LENGTH),
            "unsendable": LobbyRefusal.address_unsendable(typed=typed[:60]),
        }
        not_an_address = LobbyRefusal.not_an_address(typed=typed[:60])
        raise RefusedError(refusals.get(error.code or "", not_an_address)) from None
    if needs_verifying(sender):
        raise RefusedError(LobbyRefusal.inviter_unverified())
    return address


def _check_daily_limits(table: Table, sender: User, address: str) -> None:
    """Sending one again counts as another."""
    since = table.now - timedelta(days=1)
    today = Invitation.objects.filter(sender=sender, created_at__gt=since)
    repeats = Notice.objects.filter(
        kind=Notice.Kind.INVITATION, created_at__gt=since, details__again_by=sender.pk
    )
    if today.count() + repeats.count() >= limits.INVITATIONS_A_DAY:
        raise LimitError(LobbyRefusal.too_many_invitations(most=limits.INVITATIONS_A_DAY))
    repeats = repeats.filter(invitation__in=Invitation.objects.filter(_to(address)))
    most = limits.INVITATIONS_A_DAY_TO_ONE_PERSON
    if today.filter(_to(address)).count() + repeats.count() >= most:
        raise LimitError(LobbyRefusal.invited_too_often(most=most))
