"""Chat, private notes, reading marks, and sharing a game beyond its players."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import User
from accounts.text import tidy_lines
from games.models import Game, Seat, new_token
from games.selectors.stamps import stamp
from games.selectors.tables import Mark
from games.services import limits
from games.services.errors import LimitError, RefusedError
from games.services.locking import locked_table
from games.services.preferences import save_preferences
from games.voice.announcements import Announcement
from games.voice.refusals import TalkRefusal

_DOUBLE_CLICK = timedelta(seconds=5)


def say(game_id: int, user: User, typed: str) -> None:
    text = tidy_lines(typed)
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        if not text:
            raise RefusedError(TalkRefusal.empty_message())
        if len(text) > limits.CHAT_LENGTH:
            raise LimitError(TalkRefusal.message_too_long(most=limits.CHAT_LENGTH))
        if _chat_is_full(table.game):
            raise LimitError(TalkRefusal.chat_is_full(most=limits.CHAT_MESSAGES_A_GAME))
        own = table.game.chat.filter(author=user, is_announcement=False)
        if own.filter(text=text, created_at__gt=table.now - _DOUBLE_CLICK).exists():
            return
        recent = own.filter(created_at__gt=table.now - timedelta(minutes=1))
        if recent.count() >= limits.CHAT_MESSAGES_A_MINUTE:
            raise LimitError(TalkRefusal.chatting_too_fast(most=limits.CHAT_MESSAGES_A_MINUTE))
        had_read_all = seat.chat_read == table.game.chat_count
        table.say(user, text)
        if had_read_all:
            seat.chat_read = table.game.chat_count


def _chat_is_full(game: Game) -> bool:
    most = limits.CHAT_MESSAGES_A_GAME
    return game.chat_count >= most and game.chat.filter(is_announcement=False).count() >= most


def save_notes(game_id: int, user: User, typed: str, based_on: str | None = None) -> None:
    """`based_on` is the `Me.notes_stamp` that they had, so that notes saved since aren't lost."""
    notes = tidy_lines(typed)
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        if len(notes) > limits.NOTES_LENGTH:
            raise LimitError(TalkRefusal.notes_too_long(most=limits.NOTES_LENGTH))
        if notes == seat.notes:
            return
        if based_on not in (None, stamp(seat.notes)):
            raise RefusedError(TalkRefusal.notes_changed_elsewhere())
        seat.notes = notes
        table.touch_own(seat)


def mark_seen(game_id: int, user: User, mark: Mark | None = None) -> None:
    """The player has the table in a visible tab, showing the game up to `mark`."""
    seat = _own_seat(game_id, user)
    if not seat.update(watching_at=timezone.now()):
        raise Game.DoesNotExist
    if mark:
        # An old tab must not wind the mark back.
        behind = Q(seen_round__lt=mark.round) | Q(seen_round=mark.round, seen_plays__lt=mark.plays)
        seat.filter(behind, game__round_number__gte=mark.round).update(
            seen_round=mark.round, seen_plays=mark.plays
        )


def show_presence(game_id: int, user: User, is_shown: bool) -> None:
    """Chosen at one table, and kept for all of them."""
    if not _own_seat(game_id, user).exists():
        raise Game.DoesNotExist
    save_preferences(user, shows_presence=is_shown)


def mark_chat_read(game_id: int, user: User, number: int) -> None:
    _own_seat(game_id, user).filter(game__chat_count__gte=number).update(
        chat_read=Greatest("chat_read", number)
    )


def share_watch_link(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        table.require_host(user)
        table.game.watch_token = table.game.watch_token or new_token()


def revoke_watch_link(game_id: int, user: User) -> None:
    with locked_table(game_id) as table:
        table.require_host(user)
        table.game.watch_token = None
        table.touch()


def set_memory_aid(game_id: int, user: User, is_on: bool) -> None:
    with locked_table(game_id) as table:
        table.require_host(user)
        if is_on != table.game.memory_aid:
            table.game.memory_aid = is_on
            turned = Announcement.memory_turned_on if is_on else Announcement.memory_turned_off
            table.report(user, turned())


def set_hints(game_id: int, user: User, is_on: bool) -> None:
    with locked_table(game_id) as table:
        table.require_host(user)
        if is_on != table.game.has_hints:
            table.game.has_hints = is_on
            turned = Announcement.hints_turned_on if is_on else Announcement.hints_turned_off
            table.report(user, turned())


def _own_seat(game_id: int, user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(game_id=game_id, user=user)
