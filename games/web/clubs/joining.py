"""The two ways into a club: founding it from a finished game, and its link."""

from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse

from accounts.forms import NewAccountForm
from accounts.models import User
from games.models import Club
from games.selectors.clubs.outside import ClubOffer, club_offer
from games.services.clubs import founding, membership
from games.services.errors import RefusedError
from games.web.lobby.actions import button
from games.web.players import PlayerRequest


@button(back="game")
def found(request: PlayerRequest, game_id: int) -> HttpResponse:
    return redirect("club", founding.found_club(game_id, request.user))


def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (offer := club_offer(token, request.user.pk)):
        return render(request, "clubs/join.html", status=HTTPStatus.NOT_FOUND)
    if offer.is_member:
        return redirect("club", offer.club_id)
    if request.method != "POST":
        return render(request, "clubs/join.html", {"offer": offer, "form": NewAccountForm()})
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    return redirect(_join(request, token, request.user))


def join_club_on_arrival(request: HttpRequest, response: HttpResponse, user: User) -> None:
    """The buttons on a club's link mean yes."""
    if offer := club_offer_at(response.get("Location", "")):
        response["Location"] = _join(request, offer.token, user)


def club_offer_at(url: str) -> ClubOffer | None:
    with suppress(Resolver404):
        match = resolve(urlsplit(url).path)
        if match.url_name == "club_join":
            return club_offer(match.kwargs["token"])
    return None


def _join(request: HttpRequest, token: str, user: User) -> str:
    """Returns where to go next."""
    try:
        return reverse("club", args=[membership.join_club(token, user)])
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    except Club.DoesNotExist:
        pass  # The link was replaced just now, as its page will say.
    return reverse("club_join", args=[token])
