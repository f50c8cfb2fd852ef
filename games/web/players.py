"""What every view for a signed-in player needs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from games.models import Game
from games.selectors.guest_list import removed_from


class PlayerRequest(HttpRequest):
    user: User


def player_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Asks for a sign-in first, and answers 404 for a game that isn't the player's."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if kwargs.get("game_id", 0) > BigIntegerField.MAX_BIGINT:
            raise Http404
        try:
            return view(request, *args, **kwargs)
        except Game.DoesNotExist:
            if name := removed_from(kwargs.get("game_id", 0), request.user.pk or 0):
                return render(request, "lobby/removed.html", {"game_name": name})
            raise Http404 from None

    return guarded


def was_warned(request: HttpRequest) -> bool:
    """Whether this tap may end the game. A form that gave no warning of that says so."""
    return "unwarned" not in request.POST
