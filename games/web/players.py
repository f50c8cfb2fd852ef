"""What every view for a signed-in player needs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse

from accounts.models import User
from games.models import Game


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
            raise Http404 from None

    return guarded


def was_warned(request: HttpRequest) -> bool:
    """Whether this tap may end the game. A form that gave no warning of that says so."""
    return "unwarned" not in request.POST
