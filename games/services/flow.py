"""What follows by itself from any change: automatic plays, scoring, dealing and the end."""

from accounts.models import User
from games.engine.automatic import choices_are_alike, is_formality
from games.engine.dominoes import Domino
from games.engine.habit import safe_play
from games.engine.plans import Plan
from games.engine.scoring import winners
from games.models import Game, Notice, Round, Seat, Source
from games.services import clocks, notices, seat_holders, votes
from games.services.clubs.finishing import note_finish
from games.services.table import Table, secure_random
from games.voice.announcements import Announcement


def carry_on(table: Table) -> None:
    game = table.game
    if game.is_under_way and votes.is_carried(table):
        _finish(table, Game.EndReason.AGREED)
    if game.is_under_way:
        _pause_while_nobody_plays(table)
    while game.status == Game.Status.PLAYING and _step(table):
        pass
    if game.is_under_way:
        _replace_absent_host(table)
    clocks.update_waits(table)


def end_if_time_is_up(table: Table) -> None:
    cutoff = table.game.ending.cutoff(table.game.round_number)
    if table.game.is_under_way and cutoff and table.now >= cutoff:
        _finish(table, Game.EndReason.TIME)


def score_round(table: Table) -> None:
    Round.objects.filter(pk=table.round.pk).update(taken=table.state.taken)
    for seat, score in zip(table.seats, table.state.scores, strict=True):
        seat.score += score
        seat.plan = Plan()
    players = (seat.user for seat in table.seats if seat.is_played_by_person)
    beginners = [user.pk for user in players if user and user.is_beginner]
    if beginners and not table.game.is_practice:
        User.objects.filter(pk__in=beginners).update(is_beginner=False)


def pause(table: Table, for_absence: bool = False) -> None:
    table.game.status = Game.Status.PAUSED
    table.game.paused_at = table.now
    table.game.paused_for_absence = for_absence


def resume(table: Table) -> None:
    """Whoever is awaited is asked again."""
    table.game.status = Game.Status.PLAYING
    table.game.paused_at = None
    table.game.paused_for_absence = False
    for seat in table.seats:
        clocks.ask_again(table, seat)


def _step(table: Table) -> bool:
    """Do the next thing that needs nobody, if there is one."""
    state = table.state
    if state.is_over:
        _close_round(table)
        return True
    if state.turn is None:
        return False
    seat = table.seats[state.turn]
    # Once a player has been asked, a plan made meanwhile must not answer for them.
    if seat.decision == state.decision or not (unasked := _unasked_play(table, seat)):
        return False
    domino, source = unasked
    # Everyone sees a stand-in's label, so a play without it would be known to be forced.
    table.apply(seat, [domino], Source.STAND_IN if seat.has_stand_in else source)
    return True


def _unasked_play(table: Table, seat: Seat) -> tuple[Domino, Source] | None:
    view = table.view(seat)
    if is_formality(view):
        return secure_random.choice(view.legal), Source.AUTOMATIC
    if planned := seat.plan.choose(view):
        return planned, Source.PLAN
    has_habit = seat.plays_safe and seat.is_played_by_person
    if has_habit and isinstance(safe := safe_play(view, seat.plan), Domino):
        return safe, Source.HABIT
    wants_to_be_asked = seat.is_played_by_person and seat.user and not seat.user.auto_play
    if not wants_to_be_asked and choices_are_alike(view):
        return secure_random.choice(view.legal), Source.AUTOMATIC
    return None


def _close_round(table: Table) -> None:
    score_round(table)
    ending = table.game.ending
    if not ending.is_reached(table.totals, table.game.round_number, table.now):
        # It was cast on the old scores.
        votes.close(table, Announcement.vote_lapsed_with_round())
        table.deal()
        seat_holders.seat_successors(table)
    elif ending.time:
        _finish(table, Game.EndReason.TIME)
    else:
        _finish(table, Game.EndReason.POINTS if ending.points else Game.EndReason.ROUNDS)


def _finish(table: Table, reason: Game.EndReason) -> None:
    game = table.game
    game.status, game.end_reason, game.finished_at = Game.Status.FINISHED, reason, table.now
    game.paused_at, game.paused_for_absence = None, False
    game.invitations.update(is_open=False)
    # With no round scored, nobody has won. Later on, moons can bring everyone back to zero.
    has_a_score = game.round_number > 1 or any(table.totals)
    for seat in table.seats:
        seat.won = has_a_score and seat.position in winners(table.totals)
        seat_holders.close_offer(table, seat, None, Announcement.ended_before_your_deal())
        notices.tell(table, seat, Notice.Kind.RESULT)
    notices.post_to_webhook(table, Notice.Kind.RESULT)
    note_finish(table)
    table.touch()


def _replace_absent_host(table: Table) -> None:
    present = [seat.user for seat in table.seats if seat.user and not seat.kept_by_stand_in]
    if present and table.game.host_id not in [user.pk for user in present]:
        table.game.host = present[0]
        table.report(present[0], Announcement.became_host())


def _pause_while_nobody_plays(table: Table) -> None:
    # Computers play a round out for a successor, who is waiting for the next deal.
    anyone_plays = any(seat.is_played_by_person or seat.successor_id for seat in table.seats)
    if table.game.paused_at and not any(seat.user_id for seat in table.seats):
        # Whoever could have ended the host's pause has left.
        table.game.paused_for_absence = True
    if table.game.paused_for_absence and anyone_plays:
        resume(table)
        table.touch()
    elif table.game.status == Game.Status.PLAYING and not anyone_plays:
        pause(table, for_absence=True)
        table.report(None, Announcement.paused_for_absence())
