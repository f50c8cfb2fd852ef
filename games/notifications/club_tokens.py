"""A member's link and reply address. Both die with the player's `link_key`."""

import hmac

from accounts.models import User
from games.models import Member
from games.notifications.tokens import Purpose, row_named, row_token


def member_token(purpose: Purpose, user: User, member_id: int) -> str:
    return row_token(purpose, user.link_key, member_id)


def find_member(purpose: Purpose, token: str) -> tuple[User, int] | None:
    """Its holder, and the id of their club."""
    members = Member.objects.filter(pk=row_named(token), user__is_active=True)
    if not ((member := members.select_related("user").first()) and member.user):
        return None
    is_genuine = hmac.compare_digest(member_token(purpose, member.user, member.pk), token.lower())
    return (member.user, member.club_id) if is_genuine else None
