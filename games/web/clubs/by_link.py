"""The page behind a mail's offer to sit out, come back or leave. It needs no sign-in."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.languages import speak
from games.models import Club
from games.notifications.club_tokens import find_member
from games.notifications.links import own_url
from games.notifications.tokens import Purpose
from games.selectors.clubs.views import club_view
from games.services.clubs import membership
from games.voice.clubs.news import outlook
from games.voice.reader import reading_as
from games.web.mail.moves import dead_link

_ACTIONS = {"out": membership.sit_out, "in": membership.deal_in, "leave": membership.leave_club}


# The token is the only credential, so there is nothing to forge.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def member(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := find_member(Purpose.MEMBER_LINK, token)):
        return dead_link(request)
    user, club_id = found
    speak(user.language)
    if request.method == "POST":
        if act := _ACTIONS.get(request.POST.get("do", "")):
            # The page tells someone who has left.
            with suppress(Club.DoesNotExist):
                act(club_id, user)
        return redirect(request.path)
    club = club_view(club_id, user.pk, or_left=True)
    context = {"club": club, "outlook": outlook(club), "page_url": own_url(user, "club", club_id)}
    with reading_as(user):
        return render(request, "clubs/by_link.html", context)
