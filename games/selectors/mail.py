"""What mail needs to know beyond the table."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress

from accounts.addresses import needs_verifying
from accounts.models import PushSubscription, User
from accounts.text import keep_order
from games.engine.dominoes import Domino
from games.engine.rounds import Decision
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.scoring import Ending
from games.engine.views import SeatView
from games.models import Hand, Invitation, Move, Notice, Seat
from games.selectors.tables import TableView
from games.selectors.waiting import waiting_game_ids


@dataclass(frozen=True)
class InvitationCard:
    address: str
    token: str
    sender: str
    sender_zone: ZoneInfo
    game_name: str
    seat_count: int
    ending: Ending
    is_under_way: bool
    has_played_before: bool
    rules: Rules = STANDARD_RULES
    turn_limit: timedelta | None = None


def invitation_card(invitation_id: int | None) -> InvitationCard:
    invitation = Invitation.objects.select_related("game", "sender").get(pk=invitation_id or 0)
    game, inviter = invitation.game, invitation.inviter
    if inviter is None:
        raise Invitation.DoesNotExist
    return InvitationCard(
        address=invitation.email,
        token=invitation.token,
        sender=keep_order(inviter.name),
        sender_zone=inviter.zone,
        game_name=game.name,
        seat_count=game.seat_count,
        ending=game.ending,
        is_under_way=game.is_under_way,
        has_played_before=invitation.user_id is not None,
        rules=game.rules,
        turn_limit=game.turn_limit,
    )


def can_be_mailed(user: User) -> bool:
    return not user.mail_stopped and not needs_verifying(user)


def is_own_address(user: User, address: str) -> bool:
    others = EmailAddress.objects.filter(user=user, email__iexact=address, verified=True)
    return address.lower() == user.email.lower() or others.exists()


def is_address_stopped(address: str) -> bool:
    """For an address with no account, for as long as the outbox remembers its mail."""
    return Notice.objects.filter(sent_to=address, details__has_key="stopped").exists()


def digest_game_ids(user_id: int) -> list[int]:
    """The games that wait on a player, without those that know the player is away."""
    away = Seat.objects.filter(user_id=user_id, away=Seat.Away.WAIT)
    excused = set(away.values_list("game_id", flat=True))
    return [game_id for game_id in waiting_game_ids(user_id) if game_id not in excused]


def open_view(table: TableView, decision: Decision | None) -> SeatView | None:
    """The player's view, if they could answer `decision` now. A pass stays open to change."""
    is_open = table.can_choose and table.round.decision == decision
    return table.me.view if is_open and table.me else None


@dataclass(frozen=True)
class MadeMove:
    """`domino` is None for a pass, whose dominoes are a secret. `source` is a `Source`."""

    domino: Domino | None
    source: str


def move_made(seat_id: int, decision: Decision) -> MadeMove | None:
    """How a seat answered one decision, for that seat's player alone."""
    seat = Seat.objects.get(pk=seat_id)
    in_round = {"round__game_id": seat.game_id, "round__number": decision.round}
    if decision.is_pass:
        hand = Hand.objects.filter(**in_round, position=seat.position).exclude(passed="").first()
        return MadeMove(None, hand.pass_source) if hand else None
    plays = Move.objects.filter(**in_round, hand__position=seat.position).order_by("position")
    play = plays[decision.trick - 1 : decision.trick].first()
    return MadeMove(Domino.parse(play.domino), play.source) if play else None


def domino_played(seat_id: int, decision: Decision) -> Domino | None:
    """What a seat has played to one trick, which the whole table has seen."""
    made = move_made(seat_id, decision)
    return made.domino if made else None


def push_fingerprints(user_id: int) -> list[str]:
    """Lets a browser tell whether it is one of a player's devices, without showing it the rest."""
    endpoints = PushSubscription.objects.filter(user_id=user_id).values_list("endpoint", flat=True)
    return [hashlib.sha256(endpoint.encode()).hexdigest() for endpoint in endpoints]
