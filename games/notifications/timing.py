"""Whether a notice should still go out, and whether this is the moment."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from accounts.models import User
from games.models import Game, Notice, Seat
from games.selectors.account_mail import is_worth_sending
from games.selectors.held_moves import held_move
from games.selectors.mail import can_be_mailed, digest_game_ids, is_address_stopped
from games.selectors.outbox import later_kinds
from games.selectors.presence import PRESENCE_LASTS
from games.selectors.telling import ABOUT_A_MOVE
from games.services.notices import wants_mail

WATCHING_LASTS = PRESENCE_LASTS
LONGEST_WATCHING_HOLD = timedelta(minutes=2)
# How often a turn that can't be mailed checks whether its address works now.
ADDRESS_RECHECK = timedelta(minutes=1)
HELD_MOVE_RECHECK = timedelta(minutes=1)
HINT_RECHECK = timedelta(seconds=5)
# Gives the sweep time to ask a returning player afresh, which replaces the held notice.
RETURN_MARGIN = timedelta(minutes=10)
REMINDER_SPACING = timedelta(hours=6)
DIGEST_SPACING = timedelta(hours=1)

_Kind = Notice.Kind
_ASKED_FOR = (_Kind.ANSWER, _Kind.GUEST_ANSWER, _Kind.CLUB_ANSWER, _Kind.TEST)


def awaits_move(notice: Notice) -> bool:
    return notice.kind in ABOUT_A_MOVE


def is_wanted(notice: Notice, now: datetime) -> bool:
    if notice.channel == Notice.Channel.WEBHOOK:
        return True
    if notice.kind == _Kind.ACCOUNT:
        return is_worth_sending(notice, now)
    if notice.kind == _Kind.GUEST_ANSWER:
        return True
    if notice.user and not notice.user.is_active:
        return False
    if notice.seat and notice.seat.user_id != notice.user_id:
        return False
    is_by_mail = notice.channel == Notice.Channel.MAIL
    return _is_still_news(notice, now) and (not is_by_mail or _is_welcome_by_mail(notice))


def held_until(notice: Notice, now: datetime) -> datetime:
    """`now` if nothing holds it."""
    user, seat = notice.user, notice.seat
    if notice.details.get("gives_hint") and seat and seat.think_at and not seat.hint:
        return now + HINT_RECHECK
    if notice.kind in _ASKED_FOR:
        return now
    if user is None:
        owner = notice.invitation and User.objects.filter(email=notice.invitation.email).first()
        return owner.quiet_hours.wake_time(now) if owner else now
    holds = [user.quiet_hours.wake_time(now)]
    if notice.channel == Notice.Channel.MAIL and not can_be_mailed(user):
        holds.append(now + ADDRESS_RECHECK)
    if seat and awaits_move(notice) and seat.away_until:
        holds.append(max(now, seat.away_until) + RETURN_MARGIN)
    if seat and awaits_move(notice) and notice.kind != _Kind.TURN and held_move(seat.pk):
        # They have answered, unless they stop it.
        holds.append(now + HELD_MOVE_RECHECK)
    if seat and notice.kind == _Kind.TURN and seat.watching_at:
        longest = notice.created_at + LONGEST_WATCHING_HOLD
        holds.append(min(seat.watching_at + WATCHING_LASTS, longest))
    return max(holds)


def _is_still_news(notice: Notice, now: datetime) -> bool:
    seat, game = notice.seat, notice.game
    if seat and game and awaits_move(notice):
        return _still_waits(notice, seat, game) and not _is_said_elsewhere(notice, now)
    if seat and game and notice.kind == _Kind.STAND_IN:
        return game.is_under_way and seat.kept_by_stand_in
    if game and notice.kind == _Kind.STILL_PAUSED:
        return game.status == Game.Status.PAUSED
    if seat and game and notice.kind == _Kind.END_PROPOSED:
        is_proposed = game.is_under_way and game.seats.filter(agrees_to_end=True).exists()
        return is_proposed and not seat.agrees_to_end
    if notice.user_id and notice.kind == _Kind.DIGEST:
        digests = Notice.objects.filter(user_id=notice.user_id, kind=_Kind.DIGEST)
        is_repeat = _was_sent(digests, since=now - DIGEST_SPACING)
        return not is_repeat and bool(digest_game_ids(notice.user_id))
    if notice.invitation and notice.kind == _Kind.INVITATION:
        return notice.invitation.is_open
    return True


def _still_waits(notice: Notice, seat: Seat, game: Game) -> bool:
    return (
        game.status == Game.Status.PLAYING
        and seat.is_played_by_person
        and seat.decision == notice.decision
        and seat.awaited_since is not None
        and seat.awaited_since <= notice.created_at
    )


def _is_said_elsewhere(notice: Notice, now: datetime) -> bool:
    """Each of these gives the whole position, so of those that were held the newest will do."""
    kinds = [_Kind.WARNING] if notice.kind == _Kind.WARNING else ABOUT_A_MOVE
    if later_kinds(notice).intersection(kinds):
        return True
    if notice.kind != _Kind.REMINDER:
        return False
    alike = Notice.objects.filter(
        seat=notice.seat,
        channel=notice.channel,
        kind__in=kinds,
        round_number=notice.round_number,
        trick_number=notice.trick_number,
    )
    return _was_sent(alike, since=now - REMINDER_SPACING)


def _was_sent(notices: QuerySet[Notice], since: datetime) -> bool:
    return notices.filter(status=Notice.Status.SENT, closed_at__gt=since).exists()


def _is_welcome_by_mail(notice: Notice) -> bool:
    user = notice.user
    if user is None:
        return notice.invitation is not None and _takes_invitations(notice.invitation.email)
    if notice.kind == _Kind.DIGEST:
        return user.turn_mail == User.TurnMail.DIGEST
    if notice.kind not in _ASKED_FOR and not wants_mail(user, notice.kind):
        return False
    # A turn is held for an address that may yet work.
    return awaits_move(notice) or can_be_mailed(user)


def _takes_invitations(address: str) -> bool:
    if owner := User.objects.filter(email=address).first():
        return not owner.mail_stopped and wants_mail(owner, _Kind.INVITATION)
    return not is_address_stopped(address)
