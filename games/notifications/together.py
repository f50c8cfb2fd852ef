"""Turns that come together in a club's games share a mail, as do their reminders."""

from datetime import datetime, timedelta

from games.models import Game, Notice, Seat
from games.notifications.timing import is_wanted

_GATHERING = {
    # Long enough for the player before to make their moves in the other games.
    Notice.Kind.TURN.value: timedelta(minutes=5),
    # Long enough for one sweep to run the other games' clocks.
    Notice.Kind.REMINDER.value: timedelta(seconds=30),
    Notice.Kind.WARNING.value: timedelta(seconds=30),
}


def gathers_until(notice: Notice, now: datetime) -> datetime:
    """`now`, unless another of the reader's games in the club may be about to send its like."""
    if not (club_id := _club_of(notice)):
        return now
    others = Seat.objects.filter(
        user=notice.user_id,
        game__club=club_id,
        game__status=Game.Status.PLAYING,
        awaited_round__isnull=notice.kind == Notice.Kind.TURN,
        kept_by_stand_in=False,
        away="",
    ).exclude(game=notice.game)
    return notice.created_at + _GATHERING[notice.kind] if others.exists() else now


def companions(notice: Notice, now: datetime) -> list[Notice]:
    """Nobody else is sending these, since an address has one mail on its way at a time."""
    if not (club_id := _club_of(notice)):
        return []
    waiting = Notice.objects.filter(
        user=notice.user_id,
        kind=notice.kind,
        channel=Notice.Channel.MAIL,
        status=Notice.Status.PENDING,
        game__club=club_id,
        seat__away_until=None,
    )
    others = waiting.exclude(game=notice.game_id).select_related("user", "game", "seat")
    return [each for each in others if is_wanted(each, now)]


def _club_of(notice: Notice) -> int | None:
    can_share = notice.kind in _GATHERING and notice.channel == Notice.Channel.MAIL
    return notice.game.club_id if can_share and notice.game else None
