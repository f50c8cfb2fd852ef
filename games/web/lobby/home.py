"""The front page, a player's games, and their results."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.models import new_token
from games.selectors import home as selectors
from games.selectors.clubs.views import my_clubs
from games.selectors.results import results as find_results
from games.selectors.waiting import waiting_game_ids
from games.web.lobby.actions import small_number
from games.web.players import PlayerRequest, player_view


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "front.html")
    page = max(query_number(request, "page"), 1)
    context = {
        "home": selectors.home(request.user, page),
        "clubs": my_clubs(request.user.pk),
        "page": page,
        "key": new_token(),
    }
    return render(request, "lobby/home.html", context)


@player_view
def next_game(request: PlayerRequest) -> HttpResponse:
    if waiting := waiting_game_ids(request.user.pk):
        return redirect("game", waiting[0])
    messages.success(request, _("No game is waiting for you."))
    return redirect("home")


@player_view
def results(request: PlayerRequest) -> HttpResponse:
    return render(request, "lobby/results.html", {"results": find_results(request.user.pk)})


def query_number(request: HttpRequest, name: str) -> int:
    return small_number(request.GET.get(name, ""))
