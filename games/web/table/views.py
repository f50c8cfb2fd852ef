"""The table, and the polls that keep it fresh."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods, require_safe

from accounts.middleware import wordless
from games.models import Game
from games.selectors.successors import game_joined_at_next_deal
from games.selectors.tables import NotStartedError, watcher_table
from games.selectors.versions import game_version, seat_pulse, watched_version
from games.web.players import PlayerRequest, player_view
from games.web.table import actions
from games.web.table.links import poll_signature, seat_poll_signature
from games.web.table.page import player_page, unstarted_page, watcher_page


@require_http_methods(["GET", "HEAD", "POST"])
@player_view
def game(request: PlayerRequest, game_id: int) -> HttpResponse:
    if request.method == "POST":
        return actions.move(request, game_id)
    try:
        return player_page(request, game_id)
    except Game.DoesNotExist:
        if promised := game_joined_at_next_deal(game_id, request.user.pk):
            return render(request, "lobby/next_deal.html", {"game": promised})
        raise


@require_safe
def watch(request: HttpRequest, token: str) -> HttpResponse:
    try:
        with _missing_as_404():
            return watcher_page(request, watcher_table(token), token)
    except NotStartedError:
        return unstarted_page(request)


@wordless
@require_safe
def poll(request: HttpRequest, game_id: int, signature: str) -> HttpResponse:
    if not constant_time_compare(signature, poll_signature(game_id)):
        raise Http404
    with _missing_as_404():
        return HttpResponse(str(game_version(game_id)), content_type="text/plain")


@wordless
@require_safe
def seat_poll(request: HttpRequest, game_id: int, user_id: int, signature: str) -> HttpResponse:
    if not constant_time_compare(signature, seat_poll_signature(game_id, user_id)):
        raise Http404
    with _missing_as_404():
        pulse = seat_pulse(game_id, user_id)
    # Apart from the version, so that someone's arrival costs the others no page.
    here = {"At-Table": " ".join(map(str, sorted(pulse.present)))}
    return HttpResponse(pulse.version, content_type="text/plain", headers=here)


@wordless
@require_safe
def watch_poll(request: HttpRequest, token: str) -> HttpResponse:
    with _missing_as_404():
        return HttpResponse(str(watched_version(token)), content_type="text/plain")


@contextmanager
def _missing_as_404() -> Iterator[None]:
    try:
        yield
    except Game.DoesNotExist:
        raise Http404 from None
