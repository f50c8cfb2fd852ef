"""What a player keeps to themselves at a table: notes, what they have seen, and being there."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.text import tidy_lines
from games.models import Game, Seat
from games.selectors.stamps import stamp
from games.selectors.tables import Mark
from games.services import limits
from games.services.errors import LimitError, RefusedError
from games.services.locking import locked_table
from games.services.preferences import save_preferences
from games.voice.refusals import TalkRefusal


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


def _own_seat(game_id: int, user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(game_id=game_id, user=user)
