"""The two shapes that a write takes on these pages: a button, and a form."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.selectors.home import my_game
from games.services.errors import RefusedError
from games.web.players import PlayerRequest, player_view

View = Callable[..., HttpResponse]
Action = Callable[..., HttpResponse | None]

_LEFT_GAME = "left_game"


def button(back: str, asks: str = "") -> Callable[[Action], View]:
    """A POST acts and leads `back`, with any refusal. A GET shows the question that `asks`."""

    def decorate(act: Action) -> View:
        @player_view
        @wraps(act)
        def view(request: PlayerRequest, game_id: int, **route: int) -> HttpResponse:
            mine = my_game(game_id, request.user.pk)
            if request.method == "POST":
                try:
                    return act(request, game_id, **route) or redirect(back, game_id)
                except RefusedError as refusal:
                    messages.error(request, str(refusal))
            elif asks:
                return render(request, asks, {"game": mine.game, "me": mine.me, **route})
            return redirect(back, game_id)

        return view

    return decorate


def posted(request: PlayerRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def small_number(typed: str) -> int:
    """Zero for anything but a small whole number."""
    return int(typed) if typed.isdecimal() and len(typed) < 7 else 0


def submit(form: BaseForm, act: Callable[[], object]) -> bool:
    """Acts on a valid form. A refusal joins its errors, so nothing that was typed is lost."""
    if form.is_valid():
        try:
            act()
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return form.is_valid()


def gone_home(request: PlayerRequest, game_id: int) -> HttpResponse:
    request.session[_LEFT_GAME] = game_id
    messages.success(request, _("You have left the game."))
    return redirect("home")


def leaving(view: View) -> View:
    """The second click of a double click comes from someone with no seat. Spare them the 404."""

    @player_view
    @wraps(view)
    def forgiving(request: PlayerRequest, game_id: int) -> HttpResponse:
        has_left = request.session.get(_LEFT_GAME) == game_id
        if has_left and not request.user.seats.filter(game_id=game_id).exists():
            return redirect("home")
        return view(request, game_id)

    return forgiving
