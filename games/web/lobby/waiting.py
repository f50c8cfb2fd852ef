"""The waiting room: a game before its first deal."""

from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.levels import Level
from games.engine.sizes import MIN_PLAYERS
from games.models import Game
from games.selectors.guests import Sharing, sharing_of
from games.selectors.home import my_game
from games.selectors.summaries import GameSummary
from games.services import lobby
from games.services.errors import RefusedError
from games.services.repeats import add_computer_once
from games.voice.levels import LEVELS
from games.voice.refusals import LobbyRefusal
from games.voice.words import listed
from games.web.lobby.actions import button, gone_home, leaving, posted
from games.web.lobby.invite_form import InviteForm
from games.web.lobby.inviting import link_to, send_invitations
from games.web.players import PlayerRequest, player_view

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


class ComputerForm(forms.Form):
    level = forms.TypedChoiceField(
        label=gettext_lazy("Level"),
        choices=LEVELS,
        coerce=Level,
        initial=Level.MEDIUM.value,
    )
    seats_seen = forms.IntegerField(widget=forms.HiddenInput)
    is_sure = forms.BooleanField(required=False)


def waiting_room(
    request: PlayerRequest, game_id: int, form: InviteForm | None = None
) -> HttpResponse:
    mine = my_game(game_id, request.user.pk)
    game = mine.game
    if game.status == Game.Status.CANCELLED:
        return render(request, "lobby/cancelled.html", {"game": game})
    if game.status != Game.Status.LOBBY:
        return redirect("game", game_id)
    sharing = sharing_of(game_id, request.user.pk)
    context = {
        "game": game,
        "me": mine.me,
        "free_seats": range(game.seat_count - len(game.players)),
        "can_start": len(game.players) >= MIN_PLAYERS,
        "invitations": sharing.invitations,
        "declined": sharing.declined,
        "stamp": _stamp(game, sharing),
        "link": link_to("join", sharing.join_token),
        "link_is_local": urlsplit(settings.SITE_URL).hostname in _THIS_COMPUTER,
        "form": form or InviteForm(None, request.user, game_id),
        "computer_form": ComputerForm(initial={"seats_seen": len(game.players)}),
    }
    return render(request, "lobby/waiting.html", context)


@player_view
def poll(request: PlayerRequest, game_id: int) -> HttpResponse:
    try:
        game = my_game(game_id, request.user.pk).game
    except Game.DoesNotExist:
        raise Http404 from None
    stamp = _stamp(game, sharing_of(game_id, request.user.pk))
    return JsonResponse({"version": stamp, "is_waiting": game.status == Game.Status.LOBBY})


def _stamp(game: GameSummary, sharing: Sharing) -> str:
    """Mail goes out with no change to the game, and so with none to its version."""
    return " ".join(
        [str(game.version), *(each.state for each in sharing.invitations if each.state)]
    )


@button(back="game")
def invite(request: PlayerRequest, game_id: int) -> HttpResponse:
    form = InviteForm(posted(request), request.user, game_id)
    if send_invitations(request, form, game_id):
        # Or the browser would keep the form's own anchor, which is there for its errors.
        return redirect(reverse("game", args=[game_id]) + "#messages")
    return waiting_room(request, game_id, form)


@button(back="game")
def add_computer(request: PlayerRequest, game_id: int) -> HttpResponse | None:
    form = ComputerForm(request.POST)
    if not form.is_valid():
        raise RefusedError(LobbyRefusal.no_level_chosen())
    chosen = form.cleaned_data
    if not chosen["is_sure"] and (question := _ask_first(request, game_id, form)):
        return question
    if not add_computer_once(game_id, request.user, chosen["level"], chosen["seats_seen"]):
        messages.warning(
            request, _("A seat was taken meanwhile, so no further computer was added.")
        )
    return None


def _ask_first(request: PlayerRequest, game_id: int, form: ComputerForm) -> HttpResponse | None:
    """If one more computer would start the game, or leave too few seats for the invited."""
    mine = my_game(game_id, request.user.pk)
    game, invited = mine.game, sharing_of(game_id, request.user.pk).invitations
    is_stale = len(game.players) > form.cleaned_data["seats_seen"]
    seats_left = game.seat_count - len(game.players) - 1
    if is_stale or not mine.me.is_host or game.status != Game.Status.LOBBY:
        return None
    if seats_left >= max(len(invited), 1):
        return None
    context = {
        "game": game,
        "level": form.cleaned_data["level"],
        "seats_left": seats_left,
        "invited": listed(each.guest or _("someone invited by email") for each in invited),
    }
    return render(request, "lobby/ask/add_computer.html", context)


@button(back="game", asks="lobby/ask/remove.html")
def remove_player(request: PlayerRequest, game_id: int, seat_id: int) -> None:
    lobby.remove_player(game_id, request.user, seat_id)


@button(back="game", asks="lobby/ask/start.html")
def start(request: PlayerRequest, game_id: int) -> None:
    lobby.start(game_id, request.user)


@button(back="game", asks="lobby/ask/cancel.html")
def cancel(request: PlayerRequest, game_id: int) -> HttpResponse:
    lobby.cancel(game_id, request.user)
    messages.success(request, _("The game is cancelled."))
    return redirect("home")


@leaving
@button(back="game", asks="lobby/ask/leave_lobby.html")
def leave(request: PlayerRequest, game_id: int) -> HttpResponse:
    lobby.leave_lobby(game_id, request.user)
    return gone_home(request, game_id)
