"""Join links, for players and for newcomers who must sign up first."""

from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import get_language

from accounts.forms import NewAccountForm
from accounts.languages import browser_language, chosen_in_browser, keep_in_browser, speak
from accounts.models import User
from games.models import Game
from games.selectors.guests import OfferView, offer_view
from games.services import invitations, lobby
from games.services.errors import RefusedError
from games.voice.guests import GuestTold
from games.web.clubs.joining import club_offer_at

_USED_LINK = "used_join_link"
# A cookie, for whoever leaves the page by a link that has no `next`.
_SEEN_LINK = "seen_join_link"
_SEEN_LINK_AGE = timedelta(days=1)


def join(request: HttpRequest, token: str) -> HttpResponse:
    offer = _offer(token, request.user.pk)
    # A vacated seat's link dies with its first use, which may be half of a double click.
    if offer is None and (game_id := request.session.get(_USED_LINK, {}).get(token)):
        return redirect("game", game_id)
    if offer is None:
        return render(request, "lobby/join_unknown.html", status=HTTPStatus.NOT_FOUND)
    if offer.is_seated:
        return redirect("game", offer.game.id)
    if request.method != "POST":
        greet(request, offer)
        form = NewAccountForm(initial={"email": "" if "other" in request.GET else offer.address})
        return offer_page(request, offer, "lobby/join.html", {"form": form})
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    return redirect(_take_seat(request, token, request.user))


def offer_page(
    request: HttpRequest, offer: OfferView, template: str, context: dict[str, Any]
) -> HttpResponse:
    page = render(request, template, {"offer": offer, "game": offer.game, **context})
    if offer.is_open and not request.user.is_authenticated:
        _remember(page, offer.token)
        if get_language() != (browser_language(request) or settings.LANGUAGE_CODE):
            keep_in_browser(page, get_language())
    return page


def greet(request: HttpRequest, offer: OfferView) -> None:
    """A language that was picked for a guest outranks their browser's, but not their own choice."""
    if not (request.user.is_authenticated or chosen_in_browser(request)):
        speak(offer.picked_language or browser_language(request) or offer.inviter_language)


def decline(request: HttpRequest, token: str) -> HttpResponse:
    offer = _offer(token, request.user.pk)
    if offer is None or not offer.is_personal:
        return render(request, "lobby/join_unknown.html", status=HTTPStatus.NOT_FOUND)
    if request.method != "POST":
        return render(request, "lobby/ask/decline.html", {"offer": offer})
    invitations.decline(token)
    messages.success(request, str(GuestTold.you_declined()))
    return redirect("home")


def join_on_arrival(request: HttpRequest, response: HttpResponse, user: User, **_: Any) -> None:
    """A join page's own buttons mean yes. Whoever got in some other way is led back and asked."""
    destination = response.get("Location", "")
    if offer := _open_offer_at(destination):
        response["Location"] = _take_seat(request, offer.token, user)
    elif destination == settings.LOGIN_REDIRECT_URL and (seen := _remembered_offer(request)):
        response["Location"] = reverse("join", args=[seen.token])
    if _SEEN_LINK in request.COOKIES:
        response.delete_cookie(_SEEN_LINK)


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    """The join link rides along in `next`, and is the ticket when sign-up is by invitation."""

    @cached_property
    def offer(self) -> OfferView | None:
        return _open_offer_at(self.get_next_url() or "")

    def is_open(self) -> bool:
        return not settings.INVITED_ONLY or bool(
            self.offer
            or _remembered_offer(self.request)
            or club_offer_at(self.get_next_url() or "")
        )

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.offer.address} if self.offer else {}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "offer": self.offer}


def _take_seat(request: HttpRequest, token: str, user: User) -> str:
    """Returns where to go next."""
    try:
        game_id = lobby.join(token, user)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    except Game.DoesNotExist:
        pass  # The link was replaced just now, as its page will say.
    else:
        request.session[_USED_LINK] = {token: game_id}
        return reverse("game", args=[game_id])
    return reverse("join", args=[token])


def _remember(response: HttpResponse, token: str) -> None:
    response.set_signed_cookie(
        _SEEN_LINK,
        token,
        max_age=_SEEN_LINK_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _remembered_offer(request: HttpRequest) -> OfferView | None:
    token = request.get_signed_cookie(_SEEN_LINK, default=None, max_age=_SEEN_LINK_AGE)
    return _open_offer(token) if token else None


def _offer(token: str, user_id: int | None = None) -> OfferView | None:
    with suppress(Game.DoesNotExist):
        return offer_view(token, user_id)
    return None


def _open_offer(token: str) -> OfferView | None:
    offer = _offer(token)
    return offer if offer and offer.is_open else None


def _open_offer_at(url: str) -> OfferView | None:
    with suppress(Resolver404):
        match = resolve(urlsplit(url).path)
        if match.url_name == "join":
            return _open_offer(match.kwargs["token"])
    return None
