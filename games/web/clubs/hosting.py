"""What a club's host can do."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.selectors.clubs.views import ClubView
from games.services.clubs import founding, membership
from games.voice.refusals import ClubRefusal
from games.web.clubs.forms import ClubForm
from games.web.clubs.members import club_button, member_view
from games.web.lobby.actions import posted, submit
from games.web.players import PlayerRequest


@member_view
def options(request: PlayerRequest, club: ClubView) -> HttpResponse:
    if not club.me.is_host:
        messages.error(request, str(ClubRefusal.not_club_host()))
        return redirect("club", club.id)
    form = ClubForm(posted(request), club)

    def save() -> None:
        founding.change_options(club.id, request.user, form.cleaned_data["name"], form.options)

    if submit(form, save):
        messages.success(request, _("Saved. Games that are under way stay as they were dealt."))
        return redirect("club", club.id)
    return render(request, "clubs/options.html", {"club": club, "form": form})


@club_button()
def deal_now(request: PlayerRequest, club_id: int) -> None:
    founding.deal_now(club_id, request.user)


@club_button()
def renew_link(request: PlayerRequest, club_id: int) -> None:
    membership.renew_link(club_id, request.user)
    messages.success(request, _("The club has a new link, and the old one no longer works."))


@club_button(asks="clubs/ask_remove.html")
def remove(request: PlayerRequest, club_id: int, member_id: int) -> None:
    membership.remove_member(club_id, request.user, member_id)
