"""The waiting room: a game before its first deal."""

from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from games.bots.levels import Level
from games.engine.sizes import MIN_PLAYERS
from games.models import Game
from games.selectors.guests import doors
from games.selectors.home import my_game
from games.services import lobby
from games.services.errors import RefusedError
from games.services.repeats import add_computer_once
from games.web.lobby.actions import button, gone_home, leaving, posted
from games.web.lobby.invite_form import InviteForm
from games.web.lobby.inviting import link_to, send_invitations
from games.web.players import PlayerRequest, player_view

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


class ComputerForm(forms.Form):
    level = forms.TypedChoiceField(
        label="Level",
        choices=[(level.value, level.title()) for level in Level],
        coerce=Level,
        initial=Level.MEDIUM.value,
    )
    seats_seen = forms.IntegerField(widget=forms.HiddenInput)


def waiting_room(
    request: PlayerRequest, game_id: int, form: InviteForm | None = None
) -> HttpResponse:
    mine = my_game(game_id, request.user.pk)
    game = mine.game
    if game.status == Game.Status.CANCELLED:
        return render(request, "lobby/cancelled.html", {"game": game})
    if game.status != Game.Status.LOBBY:
        return redirect("game", game_id)
    ways_in = doors(game_id, request.user.pk)
    context = {
        "game": game,
        "me": mine.me,
        "free_seats": range(game.seat_count - len(game.players)),
        "can_start": len(game.players) >= MIN_PLAYERS,
        "invitations": ways_in.invitations,
        "link": link_to("join", ways_in.join_token),
        "link_is_local": urlsplit(settings.SITE_URL).hostname in _THIS_COMPUTER,
        "form": form or InviteForm(None, request.user, game_id),
        "computer_form": ComputerForm(initial={"seats_seen": len(game.players)}),
    }
    return render(request, "lobby/waiting.html", context)


@player_view
def poll(request: PlayerRequest, game_id: int) -> HttpResponse:
    game = my_game(game_id, request.user.pk).game
    return JsonResponse({"version": game.version, "is_waiting": game.status == Game.Status.LOBBY})


@button(back="game")
def invite(request: PlayerRequest, game_id: int) -> HttpResponse | None:
    form = InviteForm(posted(request), request.user, game_id)
    if send_invitations(request, form, game_id):
        return None
    return waiting_room(request, game_id, form)


@button(back="game")
def add_computer(request: PlayerRequest, game_id: int) -> None:
    form = ComputerForm(request.POST)
    if not form.is_valid():
        raise RefusedError("Choose a level for the computer player.")
    add_computer_once(game_id, request.user, **form.cleaned_data)


@button(back="game", asks="lobby/ask/remove.html")
def remove_player(request: PlayerRequest, game_id: int, seat_id: int) -> None:
    lobby.remove_player(game_id, request.user, seat_id)


@button(back="game", asks="lobby/ask/start.html")
def start(request: PlayerRequest, game_id: int) -> None:
    lobby.start(game_id, request.user)


@button(back="game", asks="lobby/ask/cancel.html")
def cancel(request: PlayerRequest, game_id: int) -> HttpResponse:
    lobby.cancel(game_id, request.user)
    messages.success(request, "The game is cancelled.")
    return redirect("home")


@leaving
@button(back="game", asks="lobby/ask/leave_lobby.html")
def leave(request: PlayerRequest, game_id: int) -> HttpResponse:
    lobby.leave_lobby(game_id, request.user)
    return gone_home(request, game_id)
