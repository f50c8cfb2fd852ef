"""The three ways to make a game: the form, a practice round and a rematch."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.zones import zone_label
from games.models import new_token
from games.selectors.hosts import has_hosted
from games.services import lobby
from games.services.errors import RefusedError
from games.services.repeats import create_once
from games.services.titles import free_title
from games.web.lobby.actions import button, posted
from games.web.lobby.game_form import PRESETS, NewGameForm
from games.web.players import PlayerRequest, player_view


@player_view
def new_game(request: PlayerRequest) -> HttpResponse:
    user = request.user
    form = NewGameForm(
        posted(request),
        default_name=free_title(user, lobby.default_game_name(user)),
        initial={} if has_hosted(user.pk) else {"ending": "short"},
    )
    if form.is_valid():
        create = partial(lobby.create_game, user, form.options, form.computers)
        key = f"{form.cleaned_data['key'] or new_token()} {form.options} {form.computers}"
        try:
            return redirect("game", create_once(user, key, create))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "presets": PRESETS,
        "zone": zone_label(user.time_zone),
        "is_newcomer": not user.seats.exists(),
        "key": new_token(),
    }
    return render(request, "lobby/new_game.html", context)


@player_view
def practice(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        create = partial(lobby.create_practice_game, request.user)
        key = request.POST.get("key") or new_token()
        try:
            return redirect("game", create_once(request.user, key, create))
        except RefusedError as refusal:
            messages.error(request, str(refusal))
    return redirect("home")


@button(back="game")
def rematch(request: PlayerRequest, game_id: int) -> HttpResponse:
    only_to_join, is_full = "joining" in request.POST, "full" in request.POST
    return redirect("game", lobby.rematch(game_id, request.user, only_to_join, is_full))
