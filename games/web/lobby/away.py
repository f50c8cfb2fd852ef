"""Away from all of a player's games."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html_join
from django.views.decorators.http import require_POST

from games.selectors.absences import MOST_WAITING
from games.services import away
from games.voice.facts import Fact
from games.voice.times import day
from games.web.lobby.actions import posted, submit
from games.web.lobby.options import AwayForm
from games.web.players import PlayerRequest, player_view


@player_view
def go_away(request: PlayerRequest) -> HttpResponse:
    user, today = request.user, timezone.localdate()
    chosen = {"choice": user.away, "back_on": str(user.back_on)} if user.back_on else {}
    form = AwayForm(posted(request), initial=chosen)

    def go() -> None:
        back_on = timezone.localdate(form.cleaned_data["back_on"])
        _tell(request, away.go_away(user, back_on, form.cleaned_data["choice"]))

    if submit(form, go):
        return redirect("home")
    form.fields["back_on"].widget.attrs["min"] = str(today + timedelta(days=1))
    return render(request, "lobby/away.html", {"form": form, "last_day": day(today + MOST_WAITING)})


@require_POST
@player_view
def come_back(request: PlayerRequest) -> HttpResponse:
    _tell(request, away.come_back(request.user))
    return redirect("home")


def _tell(request: PlayerRequest, facts: list[Fact]) -> None:
    messages.success(request, format_html_join("", "{}<br>", ((str(fact),) for fact in facts)))
