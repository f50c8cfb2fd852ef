"""The page behind a result mail's offer of a rematch. It needs no sign-in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.languages import speak
from games.models import Game
from games.notifications.tokens import Purpose, find_ticket
from games.selectors.rematches import Rematch, rematch_state
from games.services import lobby
from games.services.errors import RefusedError
from games.voice.guests import standing_in
from games.voice.refusals import ClubRefusal, LobbyRefusal
from games.web.mail.moves import dead_link

_JOINED = (Rematch.SEATED, Rematch.PLAYED)


# The token is the only credential, so there is nothing to forge.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def rematch(request: HttpRequest, token: str) -> HttpResponse:
    if not (ticket := find_ticket(Purpose.REMATCH, token)):
        return dead_link(request)
    user, refusal = ticket.user, ""
    speak(user.language)
    if request.method == "POST":
        try:
            lobby.rematch(ticket.game_id, user, "joining" in request.POST, "full" in request.POST)
            return redirect(request.path)
        except RefusedError as error:
            refusal = str(error)
    game = Game.objects.get(pk=ticket.game_id)
    state = rematch_state(game.rematch_id, user.pk)
    standing = standing_in(game.rematch_id, user) if game.rematch_id and state in _JOINED else ()
    if game.club_id and not standing and state != Rematch.OPEN:
        state, refusal = Rematch.CLOSED, str(ClubRefusal.club_deals_next())
    elif state == Rematch.CLOSED:
        refusal = str(LobbyRefusal.rematch_is_closed())
    context = {
        "game_name": game.name,
        "ending": game.ending,
        "table_id": game.rematch_id if standing else game.pk,
        "state": state,
        "refusal": refusal,
        "standing": standing,
    }
    return render(request, "mail/pages/rematch.html", context)
