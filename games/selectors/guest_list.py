"""Who has been invited to a game, and how each invitation stands."""

from dataclasses import dataclass

from games.models import Game, Invitation
from games.selectors.sendings import MailState, invitation_mails, invitation_state

MAILS_AN_INVITATION = 4


@dataclass(frozen=True)
class OpenInvitation:
    """`guest` is empty when it is an address that the viewer didn't type.

    `state` is None unless the viewer sent the invitation or is the host.
    """

    id: int
    guest: str
    seat_id: int | None
    can_withdraw: bool
    state: MailState | None = None
    mails: int = 0

    @property
    def can_send_again(self) -> bool:
        worth_it = (MailState.SENT, MailState.UNDELIVERED, MailState.FORGOTTEN)
        return self.state in worth_it and self.mails < MAILS_AN_INVITATION


def guest_list(game: Game, user_id: int) -> tuple[tuple[OpenInvitation, ...], tuple[str, ...]]:
    """The open invitations, and the guests whose last answer was no."""
    rows = list(game.invitations.select_related("user").order_by("pk"))
    mails = invitation_mails(game.pk) if any(each.is_open for each in rows) else {}

    def guest(invitation: Invitation) -> str:
        return str(invitation) if invitation.user or invitation.sender_id == user_id else ""

    def shown(invitation: Invitation) -> OpenInvitation:
        is_theirs = user_id in (game.host_id, invitation.sender_id)
        sent = mails.get(invitation.pk, [])
        state = invitation_state(invitation, sent[-1] if sent else None) if is_theirs else None
        return OpenInvitation(
            invitation.pk, guest(invitation), invitation.seat_id, is_theirs, state, len(sent)
        )

    latest = {each.user_id or each.email: each for each in rows}.values()
    return (
        tuple(shown(each) for each in rows if each.is_open),
        tuple(guest(each) for each in latest if each.closed_as == Invitation.ClosedAs.DECLINED),
    )


def removed_from(game_id: int, user_id: int) -> str:
    """The game's name, if its host has removed this guest."""
    games = Game.objects.filter(pk=game_id, removed_guests=user_id).exclude(seats__user=user_id)
    return games.values_list("name", flat=True).first() or ""
