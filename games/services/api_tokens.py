"""Making, using and revoking API tokens."""

import secrets

from django.db import transaction
from django.utils import timezone

from accounts.models import ApiToken, User
from games.selectors.api_tokens import digest
from games.services.errors import LimitError, RefusedError
from games.voice.refusals import ApiRefusal

MOST_TOKENS = 10


@transaction.atomic
def make_token(user: User, name: str) -> str:
    """Returns the secret, which nothing can show again."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.api_tokens.filter(name=name).exists():
        raise RefusedError(ApiRefusal.token_name_taken(name=name))
    if user.api_tokens.count() >= MOST_TOKENS:
        raise LimitError(ApiRefusal.too_many_tokens(most=MOST_TOKENS))
    secret = f"u7_{secrets.token_urlsafe(32)}"
    user.api_tokens.create(name=name, digest=digest(secret))
    return secret


def revoke_token(user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()


def note_use(token: ApiToken) -> None:
    """By the day, so that polling writes nothing."""
    if token.last_used_on != (today := timezone.localdate(timezone=token.user.zone)):
        ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
