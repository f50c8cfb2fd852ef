"""A club's page, and what any member can do on it."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.selectors.clubs import standings
from games.selectors.clubs.views import ClubView
from games.services import limits
from games.services.clubs import membership
from games.voice.clubs.news import outlook
from games.web.clubs.members import club_button, member_view
from games.web.players import PlayerRequest

SEASONS_SHOWN = 10


@member_view
def club(request: PlayerRequest, club: ClubView) -> HttpResponse:
    most = None if "seasons" in request.GET else SEASONS_SHOWN
    context = {
        "club": club,
        "outlook": outlook(club),
        "rows": standings.standings(club),
        "last_rows": [] if club.board.lines else standings.last_standings(club),
        "champions": standings.past_champions(club, most),
        "has_earlier_champions": most and len(club.board.champions) > most,
        "records": standings.records(club),
        "rivalries": standings.rivalries(club),
        "link": settings.SITE_URL + reverse("club_join", args=[club.join_token]),
        "most_members": limits.CLUB_MEMBERS,
    }
    return render(request, "clubs/club.html", context)


@club_button()
def sit_out(request: PlayerRequest, club_id: int) -> None:
    membership.sit_out(club_id, request.user)


@club_button()
def deal_in(request: PlayerRequest, club_id: int) -> None:
    membership.deal_in(club_id, request.user)


@club_button(asks="clubs/ask_leave.html")
def leave(request: PlayerRequest, club_id: int) -> HttpResponse:
    membership.leave_club(club_id, request.user)
    messages.success(request, _("You have left the club."))
    return redirect("home")
