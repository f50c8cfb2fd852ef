"""Sending and withdrawing invitations, before the start or for a vacated seat."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.notifications.links import page_url
from games.selectors.guests import doors
from games.selectors.home import my_game
from games.services import invitations
from games.web.lobby.actions import button, posted, submit
from games.web.lobby.invite_form import InviteForm
from games.web.players import PlayerRequest, player_view


def link_to(route: str, token: str) -> str:
    return page_url(route, token) if token else ""


def send_invitations(
    request: PlayerRequest, form: InviteForm, game_id: int, seat_id: int | None = None
) -> bool:
    if not submit(
        form, lambda: invitations.invite(game_id, request.user, *form.guests, seat_id=seat_id)
    ):
        return False
    if settings.EMAIL_URL:
        messages.success(request, "Invited. They’ll get a mail with a link to their seat.")
    else:
        messages.warning(request, "Invited, but this site sends no mail: give them the link too.")
    return True


@player_view
def offer_seat(request: PlayerRequest, game_id: int, seat_id: int) -> HttpResponse:
    ways_in = doors(game_id, request.user.pk)
    if seat_id not in ways_in.seat_tokens:
        messages.info(request, "That seat isn't free.")
        return redirect("game_options", game_id)
    form = InviteForm(posted(request), request.user, game_id)
    if send_invitations(request, form, game_id, seat_id):
        return redirect("game_options", game_id)
    context = {
        "game": my_game(game_id, request.user.pk).game,
        "seat_id": seat_id,
        "link": link_to("join", ways_in.seat_tokens[seat_id]),
        "form": form,
    }
    return render(request, "lobby/offer_seat.html", context)


# Before the start, the options page leads on to the waiting room.
@button(back="game_options")
def withdraw(request: PlayerRequest, game_id: int, invitation_id: int) -> None:
    invitations.withdraw(game_id, request.user, invitation_id)
    messages.success(request, "That invitation is withdrawn.")
