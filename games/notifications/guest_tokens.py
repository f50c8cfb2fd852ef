"""The secrets in an invitation's mail, which show that their holder got mail at its address.

An invitation's own token proves nothing: it is in links that a player may see or pass on.
"""

import hmac

from django.conf import settings

from games.models import Invitation
from games.notifications.tokens import Purpose, row_named, row_token


def guest_token(purpose: Purpose, invitation: Invitation) -> str:
    guest = invitation.user.link_key if invitation.user else invitation.email
    return row_token(purpose, f"{settings.SECRET_KEY}:{invitation.token}:{guest}", invitation.pk)


def find_invitation(purpose: Purpose, token: str) -> Invitation | None:
    invitation = Invitation.objects.filter(pk=row_named(token)).select_related("user").first()
    if invitation and hmac.compare_digest(guest_token(purpose, invitation), token.lower()):
        return invitation
    return None
