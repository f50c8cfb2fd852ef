"""A player's API tokens. Only their hashes are stored."""

import hashlib
from dataclasses import dataclass
from datetime import date

from django.db import connection

from accounts.models import ApiToken, User
from games.selectors.compiled import CompiledQuery, argument, columns_of

_TOKEN, _USER = columns_of(ApiToken), columns_of(User)
_USABLE = CompiledQuery(
    ApiToken.objects.filter(digest=argument("digest"), user__is_active=True),
    *_TOKEN,
    *(f"user__{name}" for name in _USER),
)


@dataclass(frozen=True)
class TokenCard:
    id: int
    name: str
    last_used_on: date | None


def digest(secret: str) -> str:
    """A plain hash will do, since a token is too long and too random to guess."""
    return hashlib.sha256(secret.encode()).hexdigest()


def find_token(secret: str) -> ApiToken | None:
    if not (rows := _USABLE.rows(digest=digest(secret))):
        return None
    token = ApiToken.from_db(connection.alias, _TOKEN, rows[0][: len(_TOKEN)])
    token.user = User.from_db(connection.alias, _USER, rows[0][len(_TOKEN) :])
    return token


def token_cards(user_id: int) -> list[TokenCard]:
    rows = ApiToken.objects.filter(user_id=user_id).order_by("pk")
    return [TokenCard(*row) for row in rows.values_list("pk", "name", "last_used_on")]
