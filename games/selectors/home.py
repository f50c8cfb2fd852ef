"""A player's games at a glance, in the same few queries however many there are."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import Exists, Q

from accounts.models import User
from games.models import Game, Invitation, Seat
from games.selectors.compiled import CompiledQuery, argument
from games.selectors.glances import Glance, glances
from games.selectors.summaries import GameSummary, Player, summarize

FINISHED_A_PAGE = 10
_CLOSED = (Game.Status.FINISHED, Game.Status.CANCELLED)
_MY_SEATS = CompiledQuery(
    Seat.objects.filter(Q(user=argument("user_id")) | Q(successor=argument("user_id"))).order_by(
        "-game__finished_at", "-game_id"
    ),
    *("game_id", "user_id", "game__status", "game__name"),
)


@dataclass(frozen=True)
class MyGame:
    game: GameSummary
    me: Player
    unread: int
    is_passing: bool

    @property
    def is_my_move(self) -> bool:
        return self.me.is_awaited and not self.me.has_stand_in


@dataclass(frozen=True)
class InvitationToMe:
    token: str
    sender: str
    game_name: str
    is_under_way: bool


@dataclass(frozen=True)
class Home:
    invitations: tuple[InvitationToMe, ...]
    my_move: tuple[MyGame, ...]
    others: tuple[MyGame, ...]
    finished: tuple[MyGame, ...]
    has_older: bool
    # The ids and names of games in which a seat is theirs from the next deal.
    joining: tuple[tuple[int, str], ...] = ()

    @property
    def has_games(self) -> bool:
        return bool(self.my_move or self.others or self.finished or self.joining)


def home(user: User, page: int = 1) -> Home:
    """`page` counts through the finished games, latest first."""
    rows = _MY_SEATS.rows(user_id=user.pk)
    held = [(pk, status in _CLOSED) for pk, holder, status, _ in rows if holder == user.pk]
    open_ids = [pk for pk, is_closed in held if not is_closed]
    closed_ids = [pk for pk, is_closed in held if is_closed][(page - 1) * FINISHED_A_PAGE :]
    games = my_games(user.pk, open_ids + closed_ids[:FINISHED_A_PAGE])
    # A game may have been left between the queries.
    open_games = [games[pk] for pk in sorted(open_ids, reverse=True) if pk in games]
    return Home(
        invitations=_invitations_to(user),
        my_move=tuple(sorted((each for each in open_games if each.is_my_move), key=_urgency)),
        others=tuple(each for each in open_games if not each.is_my_move),
        finished=tuple(games[pk] for pk in closed_ids if pk in games),
        has_older=len(closed_ids) > FINISHED_A_PAGE,
        joining=tuple(
            (pk, name)
            for pk, holder, status, name in rows
            if holder != user.pk and status not in _CLOSED
        ),
    )


def my_games(user_id: int, game_ids: Iterable[int]) -> dict[int, MyGame]:
    return {
        glance.game.pk: _my_game(glance, index)
        for glance in glances(list(game_ids), user_id)
        for index, seat in enumerate(glance.seats)
        if seat.user_id == user_id
    }


def my_game(game_id: int, user_id: int) -> MyGame:
    """Raises `Game.DoesNotExist` unless the user has a seat in the game."""
    if found := my_games(user_id, [game_id]):
        return found[game_id]
    raise Game.DoesNotExist


def _my_game(glance: Glance, index: int) -> MyGame:
    game = summarize(glance.game, glance.seats)
    return MyGame(
        game=game,
        me=game.players[index],
        unread=glance.unread,
        is_passing=any(seat.decision and seat.decision.is_pass for seat in glance.seats),
    )


def _urgency(mine: MyGame) -> tuple[datetime | None, int]:
    """The longest wait first, which is the order that /next follows."""
    return mine.me.awaited_since, mine.game.id


def _invitations_to(user: User) -> tuple[InvitationToMe, ...]:
    rows = _invitations(bool(settings.EMAIL_URL)).rows(user_id=user.pk, email=user.email)
    return tuple(
        InvitationToMe(token, sender or host or "", name, seat_id is not None)
        for token, sender, host, name, seat_id in rows
    )


@cache
def _invitations(needs_proof: bool) -> CompiledQuery:
    to_my_address = Q(email=argument("email"))
    if needs_proof:
        proofs = EmailAddress.objects.filter(user=argument("user_id"), verified=True)
        to_my_address &= Q(Exists(proofs))
    to_me = Invitation.objects.filter(Q(user=argument("user_id")) | to_my_address, is_open=True)
    return CompiledQuery(
        to_me.order_by("-pk"), "token", "sender__name", "game__host__name", "game__name", "seat_id"
    )
