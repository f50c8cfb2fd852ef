"""Deleting an account without breaking anyone's game."""

from django.db import transaction

from accounts.models import User
from games.bots.levels import STRONGEST
from games.engine.plans import Plan
from games.models import Game, Invitation
from games.services import absence, lobby
from games.services.locking import locked_table

FORMER_PLAYER = "Former player"


@transaction.atomic
def delete_account(user: User) -> None:
    """Seats go to computer players, and finished games keep their scores under no name."""
    for game_id in user.seats.order_by("game_id").values_list("game_id", flat=True):
        game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
        if game.status == Game.Status.LOBBY:
            lobby.leave_lobby(game_id, user)
        elif game.is_under_way:
            absence.leave_seat(game_id, user)
        with locked_table(game_id) as table:
            if table.game.name == lobby.default_game_name(user):
                table.game.name = f"Game {game_id}"
            if table.has_player(user):
                seat = table.seat_of(user)
                seat.user, seat.computer_name, seat.computer_level = None, FORMER_PLAYER, STRONGEST
                seat.plan, seat.notes = Plan(), ""
    Invitation.objects.filter(email=user.email).delete()
    user.delete()
