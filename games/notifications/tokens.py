"""The secrets in reply addresses and links. Old mail must keep working, so the format is fixed.

A token is 20 bytes in lower-case base32: a row's id (5), a round (2), a trick (1), and the start of
an HMAC-SHA256 over the purpose and those 8 bytes. The key is the player's `link_key`, so nothing is
stored, and both leaving the seat and a new key revoke it.
"""

import base64
import hmac
import re
from dataclasses import dataclass
from enum import StrEnum

from accounts.models import User
from games.engine.rounds import Decision
from games.models import Seat

TOKEN_PATTERN = "[a-z2-7]{32}"
# In place of a trick: the token belongs to its round, but answers no decision.
NO_MOVE = 255
# In place of a trick: the token answers whether to end the game early.
END_VOTE = 254
# In place of a decision: a digest of several games, whose reply can't say which game it is for.
NO_GAME = Decision(0, NO_MOVE)
_MAC_BYTES = 12


class Purpose(StrEnum):
    REPLY = "reply"
    LINK = "link"
    ANSWER = "answer"
    UNSUBSCRIBE = "unsubscribe"
    REMATCH = "rematch"
    # Entitles its holder to nothing, and only tells the sign-in page who is coming.
    READER = "reader"
    GUEST_LINK = "guest-link"
    GUEST_REPLY = "guest-reply"
    MEMBER_LINK = "member-link"
    MEMBER_REPLY = "member-reply"


@dataclass(frozen=True)
class Ticket:
    """What a reply address or a link entitles its holder to."""

    user: User
    game_id: int
    seat_id: int
    decision: Decision


def seat_token(purpose: Purpose, link_key: str, seat_id: int, decision: Decision) -> str:
    return _sign(purpose, link_key, seat_id, decision)


def unsubscribe_token(user: User) -> str:
    """Names the account in place of a seat, since it is about all of their games."""
    return row_token(Purpose.UNSUBSCRIBE, user.link_key, user.pk)


def row_token(purpose: Purpose, key: str, row_id: int) -> str:
    return _sign(purpose, key, row_id, Decision(0, 0))


def row_named(token: str) -> int:
    """The id that a token claims, which proves nothing yet. 0 if it is no token."""
    claim = _claim(token)
    return claim[0] if claim else 0


def find_ticket(purpose: Purpose, token: str) -> Ticket | None:
    if not (claim := _claim(token)):
        return None
    seat_id, decision = claim
    seat = Seat.objects.filter(pk=seat_id, user__is_active=True).select_related("user").first()
    if seat is None or seat.user is None:
        return None
    genuine = seat_token(purpose, seat.user.link_key, seat_id, decision)
    is_genuine = hmac.compare_digest(genuine, token.lower())
    return Ticket(seat.user, seat.game_id, seat_id, decision) if is_genuine else None


def find_subscriber(token: str) -> User | None:
    return _find_user(Purpose.UNSUBSCRIBE, token)


def find_reader(token: str) -> User | None:
    """Whom a link in a mail was sent to."""
    tickets = (find_ticket(each, token) for each in (Purpose.LINK, Purpose.ANSWER, Purpose.REMATCH))
    holders = (ticket.user for ticket in tickets if ticket)
    return _find_user(Purpose.READER, token) or find_subscriber(token) or next(holders, None)


def _find_user(purpose: Purpose, token: str) -> User | None:
    user = User.objects.filter(pk=row_named(token)).first()
    if user and hmac.compare_digest(row_token(purpose, user.link_key, user.pk), token.lower()):
        return user
    return None


def _sign(purpose: Purpose, key: str, row_id: int, decision: Decision) -> str:
    claim = row_id.to_bytes(5) + decision.round.to_bytes(2) + decision.trick.to_bytes(1)
    mac = hmac.digest(key.encode(), f"{purpose}:".encode() + claim, "sha256")
    return base64.b32encode(claim + mac[:_MAC_BYTES]).decode().lower()


def _claim(token: str) -> tuple[int, Decision] | None:
    if not re.fullmatch(TOKEN_PATTERN, token, re.IGNORECASE | re.ASCII):
        return None
    data = base64.b32decode(token, casefold=True)
    return int.from_bytes(data[:5]), Decision(int.from_bytes(data[5:7]), data[7])
