"""What the sweep writes by itself: putting off work that failed, and deleting old rows."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session

from games.models import Club, ClubGame, Game, HeldMove, Notice, Outage, ReceivedMail

RETRY_GAP = timedelta(minutes=5)
KEEP_FOR = timedelta(days=30)
# Outlasts the longest turn: three weeks away, then a week's limit at half speed.
KEEP_OUTAGES_FOR = timedelta(days=90)


def put_off_clocks(game_id: int, now: datetime) -> None:
    Game.objects.filter(pk=game_id).update(due_at=now + RETRY_GAP)


def put_off_held_move(seat_id: int, now: datetime) -> None:
    HeldMove.objects.filter(seat_id=seat_id, due_at__lte=now).update(due_at=now + RETRY_GAP)


def put_off_club(club_id: int, now: datetime) -> None:
    Club.objects.filter(pk=club_id).update(due_at=now + RETRY_GAP)
    ClubGame.objects.filter(club_id=club_id, due_at__lte=now).update(due_at=now + RETRY_GAP)


def prune(now: datetime) -> None:
    old = now - KEEP_FOR
    closed = Notice.objects.filter(created_at__lt=old).exclude(status=Notice.Status.PENDING)
    # An open invitation's state is read from its mail.
    closed.exclude(invitation__is_open=True).delete()
    ReceivedMail.objects.filter(created_at__lt=old).delete()
    Outage.objects.filter(ended_at__lt=now - KEEP_OUTAGES_FOR).delete()
    Session.objects.filter(expire_date__lt=now).delete()
