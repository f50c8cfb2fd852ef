"""Leaving a seat in a game under way, offering it, and taking it over."""

from accounts.models import User
from games.bots.levels import STRONGEST
from games.models import Seat, new_token
from games.selectors.offers import waits_for_next_deal
from games.selectors.summaries import summarize
from games.services import clocks, computers, invitations, notices, seat_holders, votes
from games.services.errors import RefusedError
from games.services.locking import locked_table
from games.services.table import Table
from games.voice.announcements import Announcement
from games.voice.refusals import AbsenceRefusal


def leave_seat(game_id: int, user: User, friend_email: str = "", may_end: bool = True) -> None:
    """A computer plays on, until a friend takes the seat.

    `may_end` is False unless the player was told that all the others want to end the game.
    """
    with locked_table(game_id) as table:
        seat = table.seat_of(user)
        table.require_under_way()
        # A seat that is on offer already stays so, to whoever was promised it.
        seat.kept_by_stand_in = False
        seat_holders.vacate(table, seat, user)
        seat.computer_name, seat.computer_level = computers.computer_name(table.seats), STRONGEST
        seat.offer_token = seat.offer_token or new_token()
        table.report(user, Announcement.left(computer=seat.computer_name))
        clocks.ask_again(table, seat)
        if friend_email:
            if seat.successor_id:
                raise RefusedError(AbsenceRefusal.seat_is_promised())
            # Or those who remain would end the game before the friend had a say.
            votes.close(table, Announcement.vote_lapsed_with_seat())
            invitations.add_invitation(table, user, friend_email, seat)
        if not may_end:
            votes.check_game_goes_on(table)


def offer_kept_seat(game_id: int, user: User, seat_id: int) -> None:
    """Its player keeps it until a successor's first deal, and can come back until then."""
    with locked_table(game_id) as table:
        table.seat_of(user)
        table.require_under_way()
        seat, game = table.seat_by_id(seat_id), summarize(table.game, table.seats)
        if seat.offer_token:
            return
        _require_another_deal(table)
        if game.players[seat.position] not in game.seats_to_offer(table.now):
            raise RefusedError(AbsenceRefusal.too_soon_to_offer())
        seat.offer_token = new_token()
        table.report(seat.user, Announcement.offered_kept_seat())
        notices.tell_news(table, [seat.user], user, Announcement.offered_your_seat())


def take_over(table: Table, seat: Seat, user: User, invitation_id: int | None) -> None:
    """At once for a player of this seat or their guest. Anyone else waits for the next deal,
    since they could be someone at the table with a second account.
    """
    table.require_under_way()
    if table.game.seats.filter(former_players=user).exclude(pk=seat.pk).exists():
        raise RefusedError(AbsenceRefusal.seen_another_hand())
    if seat.successor_id:
        raise RefusedError(AbsenceRefusal.seat_is_promised())
    if not waits_for_next_deal(seat, user.pk, invitation_id):
        seat_holders.hand_over(table, seat, user)
        return
    _require_another_deal(table)
    seat.successor = user
    table.game.invitations.filter(seat=seat).update(is_open=False)
    seat_holders.tell_everyone(table, user, Announcement.will_take_over())


def stand_down(game_id: int, user: User) -> None:
    """A successor changes their mind, and the seat is on offer again."""
    with locked_table(game_id) as table:
        for seat in table.seats:
            if seat.successor_id == user.pk:
                seat.successor = None
                seat_holders.tell_everyone(table, user, Announcement.will_not_take_over())


def _require_another_deal(table: Table) -> None:
    if not summarize(table.game, table.seats).has_another_deal(table.now):
        raise RefusedError(AbsenceRefusal.no_deal_left())
