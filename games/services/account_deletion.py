"""Deleting an account without breaking anyone's game."""

from django.db import transaction

from accounts.models import User
from games.bots.levels import STRONGEST
from games.models import ChatMessage, Game, Invitation, Notice, Seat
from games.models.game import FORMER_PLAYER
from games.services import lobby, succession, titles, votes
from games.services.clubs.membership import leave_every_club
from games.services.locking import locked_table
from games.voice.announcements import Announcement


def delete_account(user: User) -> None:
    """Seats go to computer players, and finished games keep their scores under no name."""
    # First, and on its own, so that no club can deal them a seat while the others are given up.
    leave_every_club(user)
    _leave_games_and_go(user)


@transaction.atomic
def _leave_games_and_go(user: User) -> None:
    titles.forget(user)
    for game_id in user.seats.order_by("game_id").values_list("game_id", flat=True):
        with locked_table(game_id) as table:
            status = table.game.status
            if table.game.is_under_way:
                table.report(None, Announcement.deleted_account())
                # The page that deletes an account doesn't warn of each game that would end.
                votes.close(table, Announcement.vote_lapsed_with_seat())
            elif status != Game.Status.LOBBY:
                seat = table.seat_of(user)
                seat.user, seat.computer_name, seat.computer_level = None, FORMER_PLAYER, STRONGEST
                seat.forget_player()
        if status == Game.Status.LOBBY:
            lobby.leave_lobby(game_id, user)
        elif table.game.is_under_way:
            succession.leave_seat(game_id, user)
    for game_id in Seat.objects.filter(successor=user).values_list("game_id", flat=True):
        succession.stand_down(game_id, user)
    Invitation.objects.filter(email=user.email).delete()
    Notice.objects.filter(kind=Notice.Kind.ACCOUNT, sent_to=user.email).delete()
    # Open ones stay with the game that carries on, as do those whose guest has yet to hear that
    # it won't.
    unsent = Notice.objects.filter(status=Notice.Status.PENDING, invitation__sender=user)
    spent = Invitation.objects.filter(sender=user, is_open=False)
    spent.exclude(pk__in=unsent.values("invitation")).delete()
    # What happened at a table stays on record, under no name.
    ChatMessage.objects.filter(author=user).exclude(fact={}).update(author=None)
    user.delete()
