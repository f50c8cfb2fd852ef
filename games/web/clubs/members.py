"""What every view for a club's members needs."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from games.models import Club
from games.selectors.clubs.views import ClubView, club_view
from games.services.errors import RefusedError
from games.web.lobby.actions import Action, View
from games.web.players import PlayerRequest, player_view


def member_view(view: View) -> View:
    """Hands the view its `ClubView`, and answers 404 to anyone but a member."""

    @player_view
    @wraps(view)
    def guarded(request: PlayerRequest, club_id: int, **route: int) -> HttpResponse:
        try:
            return view(request, club_view(club_id, request.user.pk), **route)
        except Club.DoesNotExist:
            # An old mail's link, or the second click of a double click.
            if request.user.memberships.filter(club__pk=club_id).exists():
                return redirect("home")
            raise Http404 from None

    return guarded


def club_button(asks: str = "") -> Callable[[Action], View]:
    """A POST acts and leads back to the club. A GET shows the question that `asks`."""

    def decorate(act: Action) -> View:
        @member_view
        @wraps(act)
        def view(request: PlayerRequest, club: ClubView, **route: int) -> HttpResponse:
            if request.method == "POST":
                try:
                    return act(request, club.id, **route) or redirect("club", club.id)
                except RefusedError as refusal:
                    messages.error(request, str(refusal))
            elif asks:
                member = club.everyone.get(route.get("member_id", club.me.id))
                if member in club.members and (member == club.me or club.me.is_host):
                    return render(request, asks, {"club": club, "member": member})
            return redirect("club", club.id)

        return view

    return decorate
