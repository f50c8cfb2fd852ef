"""Table talk: saying something, and how far it has been read."""

from datetime import timedelta

from django.db.models.functions import Greatest

from accounts.models import User
from accounts.text import tidy_lines
from games.models import Game, Seat
from games.services import limits
from games.services.errors import LimitError, RefusedError
from games.services.locking import locked_table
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


def mark_chat_read(game_id: int, user: User, number: int) -> None:
    Seat.objects.filter(game_id=game_id, user=user, game__chat_count__gte=number).update(
        chat_read=Greatest("chat_read", number)
    )
