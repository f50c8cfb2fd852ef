"""A player's games at a glance, in the same few queries however many there are."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import Case, Exists, F, Q, Value, When
from django.db.models.functions import Coalesce

from accounts.models import User
from games.models import Game, Invitation, Seat
from games.selectors.summaries import GameSummary, Player, summarize
from games.selectors.talk import unread_count

FINISHED_A_PAGE = 10
_CLOSED = (Game.Status.FINISHED, Game.Status.CANCELLED)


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
    my_seats = Seat.objects.filter(user=user)
    first = (page - 1) * FINISHED_A_PAGE
    closed = my_seats.filter(game__status__in=_CLOSED).order_by("-game__finished_at", "-game_id")
    closed_ids = list(closed.values_list("game_id", flat=True)[first : first + FINISHED_A_PAGE + 1])
    open_seats = Seat.objects.filter(Q(user=user) | Q(successor=user))
    rows = open_seats.exclude(game__status__in=_CLOSED).values_list("user", "game", "game__name")
    open_ids = [game_id for holder, game_id, _ in rows if holder == user.pk]
    games = my_games(user.pk, open_ids + closed_ids[:FINISHED_A_PAGE])
    # A game may have been left between the queries.
    open_games = [games[pk] for pk in sorted(open_ids, reverse=True) if pk in games]
    return Home(
        invitations=_invitations_to(user),
        my_move=tuple(sorted((each for each in open_games if each.is_my_move), key=_urgency)),
        others=tuple(each for each in open_games if not each.is_my_move),
        finished=tuple(games[pk] for pk in closed_ids if pk in games),
        has_older=len(closed_ids) > FINISHED_A_PAGE,
        joining=tuple((pk, name) for holder, pk, name in rows if holder != user.pk),
    )


def my_games(user_id: int, game_ids: Iterable[int]) -> dict[int, MyGame]:
    tables: defaultdict[int, list[Seat]] = defaultdict(list)
    unread: dict[int, int] = {}
    is_behind = Q(user_id=user_id, chat_read__lt=F("game__chat_count"))
    rows = Seat.objects.filter(game_id__in=game_ids).select_related("game", "user")
    for row in rows.annotate(unread=Case(When(is_behind, unread_count(user_id)), default=0)):
        tables[row.game_id].append(row)
        unread[row.pk] = row.unread
    return {
        game_id: _my_game(seats, index, unread[seat.pk])
        for game_id, seats in tables.items()
        for index, seat in enumerate(seats)
        if seat.user_id == user_id
    }


def my_game(game_id: int, user_id: int) -> MyGame:
    """Raises `Game.DoesNotExist` unless the user has a seat in the game."""
    if found := my_games(user_id, [game_id]):
        return found[game_id]
    raise Game.DoesNotExist


def _my_game(seats: list[Seat], index: int, unread: int) -> MyGame:
    game = summarize(seats[0].game, seats)
    return MyGame(
        game=game,
        me=game.players[index],
        unread=unread,
        is_passing=any(seat.decision and seat.decision.is_pass for seat in seats),
    )


def _urgency(mine: MyGame) -> tuple[datetime | None, int]:
    """The longest wait first, which is the order that /next follows."""
    return mine.me.awaited_since, mine.game.id


def _invitations_to(user: User) -> tuple[InvitationToMe, ...]:
    to_my_address = Q(email=user.email)
    if settings.EMAIL_URL:
        to_my_address &= Q(Exists(EmailAddress.objects.filter(user=user, verified=True)))
    inviter = Coalesce("sender__name", "game__host__name", Value(""))
    rows = (
        Invitation.objects.filter(Q(user=user) | to_my_address, is_open=True)
        .order_by("-pk")
        .values_list("token", inviter, "game__name", "seat_id")
    )
    return tuple(
        InvitationToMe(token, sender, name, seat_id is not None)
        for token, sender, name, seat_id in rows
    )
