"""Setting a game up, filling its seats and starting it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.text import one_line
from games.bots.levels import Level
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.scoring import STANDARD_ENDING, Ending
from games.engine.sizes import MAX_PLAYERS, MIN_PLAYERS
from games.models import Game, Seat, new_token
from games.models.game import DEFAULT_TURN_LIMIT
from games.selectors.offers import find_offer
from games.selectors.rematches import Rematch, rematch_state
from games.services import (
    guest_news,
    invitations,
    limits,
    notices,
    seat_holders,
    succession,
    titles,
)
from games.services.computers import computer_name
from games.services.errors import LimitError, RefusedError
from games.services.locking import locked_table
from games.services.table import Table, secure_random
from games.voice import titles as title_words
from games.voice.announcements import Announcement
from games.voice.facts import Fact
from games.voice.refusals import ClubRefusal, LobbyRefusal


@dataclass(frozen=True)
class GameOptions:
    name: str = ""
    seat_count: int = 4
    ending: Ending = STANDARD_ENDING
    turn_limit: timedelta | None = DEFAULT_TURN_LIMIT
    memory_aid: bool = True
    is_practice: bool = False
    rules: Rules = STANDARD_RULES
    has_hints: bool = False


def default_game_name(host: User) -> str:
    return title_words.after_host(host.name)


def create_game(host: User, options: GameOptions, computers: Sequence[Level] = ()) -> int:
    """Returns the game's id. Like any game, it starts as soon as its seats are full."""
    if not MIN_PLAYERS <= options.seat_count <= MAX_PLAYERS:
        raise RefusedError(LobbyRefusal.wrong_table_size(least=MIN_PLAYERS, most=MAX_PLAYERS))
    if len(computers) >= options.seat_count:
        raise RefusedError(LobbyRefusal.too_many_computers())
    if options.ending.time and options.ending.time <= timezone.now():
        raise RefusedError(LobbyRefusal.time_limit_has_passed())
    with transaction.atomic(), locked_table(new_game(host, options).pk) as table:
        _seat_person(table, host)
        for level in computers:
            _seat_computer(table, level)
        return table.game.pk


def create_practice_game(host: User) -> int:
    options = GameOptions(
        title_words.practice(), 4, Ending(rounds=1), turn_limit=None, is_practice=True
    )
    return create_game(host, options, [Level.EASY] * 3)


def new_game(host: User, options: GameOptions) -> Game:
    typed = one_line(options.name)
    game = Game(
        name=titles.free_title(host, typed or default_game_name(host)),
        named_after=host if not typed or titles.mentions(typed, host) else None,
        host=host,
        seat_count=options.seat_count,
        end_points=options.ending.points,
        end_rounds=options.ending.rounds,
        end_time=options.ending.time,
        finish_round=options.ending.finish_round,
        turn_limit=options.turn_limit,
        memory_aid=options.memory_aid,
        has_hints=options.has_hints,
        is_practice=options.is_practice,
    )
    game.rules = options.rules
    game.save()
    return game


def join(token: str, user: User) -> int:
    """Take a seat by any kind of join link, and return the game's id. Joining twice is harmless."""
    with locked_table(find_offer(token).game_id) as table:
        if table.has_player(user) or any(seat.successor_id == user.pk for seat in table.seats):
            return table.game.pk
        # Read again under the lock, since it may have just been used or withdrawn.
        offer = find_offer(token)
        if offer.seat_id is None:
            table.require_status(Game.Status.LOBBY)
        if not offer.is_open:
            raise RefusedError(LobbyRefusal.invitation_used())
        answered = Q(pk=offer.invitation_id) | Q(user=user) | Q(email=user.email)
        table.game.invitations.filter(answered).update(is_open=False)
        if offer.seat_id is None:
            _seat_person(table, user)
        else:
            _check_open_games(user)
            succession.take_over(table, table.seat_by_id(offer.seat_id), user, offer.invitation_id)
        return table.game.pk


def add_computer(game_id: int, user: User, level: Level) -> None:
    with locked_table(game_id) as table:
        _require_host_in_lobby(table, user)
        _seat_computer(table, level)


def remove_player(game_id: int, user: User, seat_id: int) -> None:
    """Removing a person also changes the game's link, or they could walk straight back in."""
    with locked_table(game_id) as table:
        _require_host_in_lobby(table, user)
        seat = table.seat_by_id(seat_id)
        if seat.user_id == user.pk:
            raise RefusedError(LobbyRefusal.removing_yourself())
        if seat.user:
            table.game.join_token = new_token()
            table.game.removed_guests.add(seat.user)
            notices.tell_news(table, [seat.user], user, Announcement.removed_you())
        table.remove_seat(seat)


def leave_lobby(game_id: int, user: User) -> None:
    """When the host leaves, the earliest guest takes over; with no guest, it is cancelled."""
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_status(Game.Status.LOBBY)
        table.remove_seat(seat)
        if table.game.host_id == user.pk:
            table.game.host = next((other.user for other in table.seats if other.user), None)
            news = Announcement.left_you_host()
            notices.tell_news(table, [table.game.host], user, news, Game.Status.LOBBY)
        if table.game.host_id is None:
            _cancel(table, user, Announcement.cancelled_by_leaving())


def cancel(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        _require_host_in_lobby(table, user)
        _cancel(table, user, Announcement.cancelled())


def start(game_id: int, user: User) -> None:
    """Start short of full."""
    with locked_table(game_id) as table:
        _require_host_in_lobby(table, user)
        if len(table.seats) < MIN_PLAYERS:
            raise RefusedError(LobbyRefusal.too_few_players(least=MIN_PLAYERS))
        _start(table)


def rematch(game_id: int, user: User, only_to_join: bool = False, is_full: bool = False) -> int:
    """The first to ask hosts it and invites the rest. Whoever asks later joins that game.

    A game has a second rematch only in place of one that was cancelled. One that `is_full` has the
    standard ending, in place of this game's.
    """
    with locked_table(game_id) as table:
        game = table.game
        table.seat_of(user)
        if game.status != Game.Status.FINISHED:
            raise RefusedError(LobbyRefusal.too_soon_for_rematch())
        if game.rematch_id and _join_rematch(game.rematch_id, user):
            return game.rematch_id
        if game.club_id:
            raise RefusedError(ClubRefusal.club_deals_next())
        if only_to_join:
            raise RefusedError(LobbyRefusal.rematch_was_cancelled())
        levels = [Level(seat.computer_level) for seat in table.seats if not seat.user]
        same = _same_options(table)
        options = replace(same, ending=STANDARD_ENDING) if is_full else same
        game.rematch_id = create_game(user, options, levels)
        if game.named_after_id:
            Game.objects.filter(pk=game.rematch_id).update(named_after=game.named_after_id)
        if guests := [seat.user for seat in table.seats if seat.user and seat.user != user]:
            invitations.invite(game.rematch_id, user, *guests)
        table.touch()
        return game.rematch_id


def _join_rematch(rematch_id: int, user: User) -> bool:
    """Whether they have a seat in it, which is not so only if it was cancelled."""
    with locked_table(rematch_id) as table:
        state = rematch_state(rematch_id, user.pk)
        if state == Rematch.CLOSED:
            raise RefusedError(LobbyRefusal.rematch_is_closed())
        if state == Rematch.OPEN:
            _seat_person(table, user)
        return state != Rematch.CANCELLED


def _same_options(table: Table) -> GameOptions:
    game, ending = table.game, table.game.ending
    if ending.time:
        length = ending.time - game.created_at
        ending = Ending(time=table.now + length, finish_round=ending.finish_round)
    name = "" if game.is_practice else game.name
    return GameOptions(
        name,
        game.seat_count,
        ending,
        game.turn_limit,
        game.memory_aid,
        rules=game.rules,
        has_hints=game.has_hints,
    )


def _require_host_in_lobby(table: Table, user: User) -> None:
    table.require_host(user)
    table.require_status(Game.Status.LOBBY)


def _check_open_games(user: User) -> None:
    if user.seats.filter(game__status__in=Game.OPEN_STATUSES).count() >= limits.OPEN_GAMES:
        raise LimitError(LobbyRefusal.too_many_games(most=limits.OPEN_GAMES))


def _seat_person(table: Table, user: User) -> None:
    _check_open_games(user)
    # However they came in, it answers their invitations, even one that they had declined.
    theirs = table.game.invitations.filter(Q(user=user) | Q(email=user.email))
    theirs.update(is_open=False, closed_as="")
    table.game.removed_guests.remove(user)
    _seat(table, Seat(user=user))


def _seat_computer(table: Table, level: Level) -> None:
    _seat(table, Seat(computer_level=level, computer_name=computer_name(table.seats)))


def _seat(table: Table, seat: Seat) -> None:
    seat.game = table.game
    seat.position = table.seats[-1].position + 1 if table.seats else MAX_PLAYERS
    table.add_seat(seat)
    if len(table.seats) == table.game.seat_count:
        _start(table)


def _cancel(table: Table, user: User, news: Fact) -> None:
    guest_news.tell_guests(table, user, news)
    _close_lobby(table, Game.Status.CANCELLED)
    table.game.finished_at = table.now


def _close_lobby(table: Table, status: Game.Status) -> None:
    table.game.status = status
    table.game.invitations.update(is_open=False)
    table.touch()


def _start(table: Table) -> None:
    secure_random.shuffle(table.seats)
    for position, seat in enumerate(table.seats):
        seat.position = position
    begin_play(table)


def begin_play(table: Table) -> None:
    """With the seats in the order that they have."""
    guest_news.tell_invited(table, None, Announcement.started_without_you())
    _close_lobby(table, Game.Status.PLAYING)
    table.game.seat_count, table.game.started_at = len(table.seats), table.now
    table.deal()
    for seat in table.seats:
        seat_holders.arrive_absent(table, seat)
