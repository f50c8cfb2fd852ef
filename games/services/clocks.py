"""Who is awaited and until when: reminders, the warning, and running out of time."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import accumulate

from accounts.models import User
from accounts.quiet import QuietHours
from games.engine.rounds import Decision
from games.models import Game, Notice, Seat
from games.models.game import is_live
from games.selectors.held_moves import keeps_turn_open
from games.selectors.summaries import PATIENCE
from games.selectors.telling import untold_until
from games.selectors.uptime import (
    OUTAGE_GAP,
    downtime_after,
    mailbox_failing_since,
    web_server_down_since,
)
from games.services import notices
from games.services.table import Table
from games.services.wake import Task, wake
from games.voice.announcements import Announcement

REMINDER_GAPS = (timedelta(days=1), timedelta(days=2), timedelta(days=4))
LONGEST_WARNING = timedelta(hours=12)
# Long enough to mend a server, yet one full mailbox can't stall a game for good.
LONGEST_WAIT_FOR_REPAIR = timedelta(weeks=1)


def update_waits(table: Table) -> None:
    """Bring each seat's cached decision, and the game's next due time, up to date."""
    game = table.game
    for seat in table.seats:
        is_awaited = game.is_under_way and seat.position in table.state.awaited
        decision = table.state.decision if is_awaited else None
        is_paused = game.status == Game.Status.PAUSED
        if decision != seat.decision:
            _ask(table, seat, None if is_paused else decision)
        elif is_paused:
            # The decision is kept, so that no plan answers it when play resumes.
            stop_clock(table, seat)
    if game.due_at and (opens := _anyone_resumes_at(game)) and opens <= table.now:
        _tell_of_long_pause(table, opens)
    game.due_at = min(_due_times(table), default=None) if game.is_under_way else None


def ask_again(table: Table, seat: Seat) -> None:
    """Restart an open wait, because the game has resumed or someone else now plays the seat."""
    if table.game.status == Game.Status.PLAYING and seat.decision:
        _ask(table, seat, seat.decision)


def restart_clock(table: Table, seat: Seat) -> None:
    """Run an awaited person's clock on the time that is left: from their return, if away."""
    if table.game.status != Game.Status.PLAYING or not seat.decision or not seat.user:
        return
    stop_clock(table, seat)
    seat.clock_from = start = max(table.now, seat.away_until or table.now)
    seat.remind_at = start + REMINDER_GAPS[0]
    left = _allowance(table, seat)
    if limit := table.game.turn_limit:
        quiet, lead = _clock_stops(table, seat.user), _warning_lead(limit)
        seat.deadline = quiet.add_waking(start, left)
        # With less left than that, the warning has been given, and another would add time.
        # A clock of minutes counts down on the page, and would run out before a mail was read.
        warns = left > lead and not is_live(limit)
        seat.warn_at = quiet.add_waking(start, left - lead) if warns else None
    else:
        seat.overdue_at = start + left


def stop_clock(table: Table, seat: Seat, keeps_time: bool = True) -> None:
    if not keeps_time:
        seat.time_left = None
    elif seat.clock_from and seat.user and _told_late_at(table, seat) != table.now:
        now = max(table.now, seat.clock_from)
        if seat.deadline:
            seat.time_left = _clock_stops(table, seat.user).waking_between(now, seat.deadline)
        elif seat.overdue_at:
            seat.time_left = max(seat.overdue_at - now, timedelta())
    seat.clock_from = seat.deadline = seat.overdue_at = None
    seat.warn_at = seat.remind_at = seat.think_at = None
    seat.reminders_sent = 0
    seat.out_of_time = False


def run_clock(table: Table, seat: Seat) -> None:
    """Do whatever has fallen due for one seat."""
    if not (start := _told_late_at(table, seat) or seat.clock_from):
        return
    _run_turn_limit(table, seat, start)
    if not seat.clock_from:
        return
    lost = sum((up - down for down, up in downtime_after(start)), timedelta())
    overdue_at = None if seat.deadline else start + _allowance(table, seat) + lost
    if overdue_at != seat.overdue_at:
        seat.overdue_at = overdue_at
        table.touch()
    if seat.remind_at:
        waits = list(accumulate(REMINDER_GAPS))
        seat.remind_at = max(seat.remind_at, start + waits[seat.reminders_sent] + lost)
    if seat.remind_at and seat.remind_at <= table.now:
        _remind(table, seat)


def _remind(table: Table, seat: Seat) -> None:
    seat.reminders_sent += 1
    gaps = REMINDER_GAPS[seat.reminders_sent :]
    seat.remind_at = table.now + gaps[0] if gaps else None
    # A warning says all that a reminder would.
    if not (seat.deadline and not seat.warn_at):
        occasion = f"{table.game.version}.{seat.reminders_sent}"
        notices.tell(table, seat, Notice.Kind.REMINDER, occasion)


def start_thinking(table: Table, seat: Seat) -> None:
    seat.think_at = table.now
    wake(Task.THINK, seat.pk)


def _ask(table: Table, seat: Seat, decision: Decision | None) -> None:
    stop_clock(table, seat, keeps_time=decision == seat.decision)
    seat.awaited_round, seat.awaited_trick = decision or (None, None)
    seat.awaited_since = table.now if decision else None
    seat.hint, seat.hint_reason = "", {}
    if decision and seat.is_played_by_person:
        restart_clock(table, seat)
        notices.tell(table, seat, Notice.Kind.TURN)
        notices.post_to_webhook(table, Notice.Kind.TURN)
    elif decision:
        start_thinking(table, seat)


def _allowance(table: Table, seat: Seat) -> timedelta:
    return (table.game.turn_limit or PATIENCE) if seat.time_left is None else seat.time_left


def _told_late_at(table: Table, seat: Seat) -> datetime | None:
    """A turn that the site could not mail starts when the mail gets through: now, until it has."""
    if not (seat.clock_from and seat.user) or table.now - seat.clock_from <= OUTAGE_GAP:
        return None
    if is_live(table.game.turn_limit):
        return None
    told_at = untold_until(seat, table.now, LONGEST_WAIT_FOR_REPAIR)
    is_late = (
        told_at and seat.user.quiet_hours.waking_between(seat.clock_from, told_at) > OUTAGE_GAP
    )
    return told_at if is_late else None


def _clock_stops(table: Table, user: User) -> QuietHours:
    """A live sitting may well run late, and its clocks run with it."""
    return QuietHours(user.zone, None, None) if is_live(table.game.turn_limit) else user.quiet_hours


def _warning_lead(limit: timedelta) -> timedelta:
    return min(limit / 4, LONGEST_WARNING)


def _run_turn_limit(table: Table, seat: Seat, start: datetime) -> None:
    limit = table.game.turn_limit
    if not (limit and seat.clock_from and seat.deadline and seat.user):
        return
    quiet, lead = _clock_stops(table, seat.user), _warning_lead(limit)
    # Worked out afresh, since an outage or new quiet hours can move it. Never to sooner.
    allowance = _allowance(table, seat) + _time_lost(quiet, start)
    deadline = max(seat.deadline, quiet.add_waking(start, allowance))
    if seat.warn_at:
        seat.warn_at = max(seat.warn_at, quiet.add_waking(start, allowance - lead))
        if seat.warn_at <= table.now:
            seat.warn_at = None
            # However late the warning is, it leaves time to act on it.
            deadline = max(deadline, quiet.add_waking(table.now, lead / 2))
            notices.tell(table, seat, Notice.Kind.WARNING)
    if deadline <= table.now and (warned_at := _warning_mailed_at(table, seat, seat.clock_from)):
        deadline = max(deadline, quiet.add_waking(warned_at, lead / 2))
    if deadline <= table.now and a_way_to_move_is_down(table.now):
        deadline = quiet.add_waking(table.now, lead / 2)
    if deadline != seat.deadline:
        seat.deadline = deadline
        table.touch()
    # The deadline is left as it is, or the table could tell that a move is held.
    if deadline <= table.now and not keeps_turn_open(seat):
        stop_clock(table, seat)
        seat.out_of_time = True
        start_thinking(table, seat)


def _warning_mailed_at(table: Table, seat: Seat, since: datetime) -> datetime | None:
    """Counts as now while the mail server still refuses it, since that is an outage too."""
    warning = Notice.objects.filter(
        seat=seat, kind=Notice.Kind.WARNING, channel=Notice.Channel.MAIL, created_at__gte=since
    ).last()
    if warning and warning.status == Notice.Status.SENT:
        return warning.closed_at
    if warning and warning.status == Notice.Status.PENDING and _is_failing(warning):
        return min(table.now, warning.created_at + LONGEST_WAIT_FOR_REPAIR)
    return None


def _is_failing(notice: Notice) -> bool:
    """Quiet hours clear a notice's error, but mend nothing."""
    return bool(notice.last_error) or notice.trouble in Notice.SITES_TROUBLE


def a_way_to_move_is_down(now: datetime) -> bool:
    faults = (mailbox_failing_since(), web_server_down_since())
    return any(since and now - since < LONGEST_WAIT_FOR_REPAIR for since in faults)


def _time_lost(quiet: QuietHours, since: datetime) -> timedelta:
    return sum((quiet.waking_between(down, up) for down, up in downtime_after(since)), timedelta())


def _tell_of_long_pause(table: Table, opens: datetime) -> None:
    """The announcement is the memory of this, since notices are pruned."""
    news = Announcement.paused_for_a_week()
    if not table.game.chat.filter(fact__code=news.code, created_at__gte=opens).exists():
        table.report(None, news)
        for seat in table.seats:
            notices.tell(table, seat, Notice.Kind.STILL_PAUSED, opens.date())


def _anyone_resumes_at(game: Game) -> datetime | None:
    return game.paused_at + PATIENCE if game.paused_at and not game.paused_for_absence else None


def _due_times(table: Table) -> Iterator[datetime]:
    if (opens := _anyone_resumes_at(table.game)) and opens > table.now:
        yield opens
    yield from filter(None, [table.game.ending.cutoff(table.game.round_number)])
    for seat in table.seats:
        yield from filter(None, (seat.deadline, seat.warn_at, seat.remind_at, seat.away_until))
