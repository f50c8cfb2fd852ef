"""A player's API tokens. Only their hashes are stored."""

import hashlib
from dataclasses import dataclass
from datetime import date

from accounts.models import ApiToken


@dataclass(frozen=True)
class TokenCard:
    id: int
    name: str
    last_used_on: date | None


def digest(secret: str) -> str:
    """A plain hash will do, since a token is too long and too random to guess."""
    return hashlib.sha256(secret.encode()).hexdigest()


def find_token(secret: str) -> ApiToken | None:
    usable = ApiToken.objects.select_related("user").filter(user__is_active=True)
    return usable.filter(digest=digest(secret)).first()


def token_cards(user_id: int) -> list[TokenCard]:
    rows = ApiToken.objects.filter(user_id=user_id).order_by("pk")
    return [TokenCard(*row) for row in rows.values_list("pk", "name", "last_used_on")]
