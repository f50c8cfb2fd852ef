"""The habit and the next leads, behind a link in a mail.

They show the hand and can play from it, so a link reaches them only until its player's next move.
"""

from dataclasses import dataclass
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.languages import speak
from games.models import Game
from games.notifications.tokens import Purpose, Ticket, find_ticket, seat_token
from games.selectors.tables import Mark, NotStartedError, TableView, player_table
from games.services.errors import RefusedError
from games.templatetags.shortcuts import Offer, offer
from games.voice.reader import reading_as
from games.web import shortcuts


@dataclass(frozen=True)
class LinkShortcuts:
    offer: Offer
    url: str


def for_link(ticket: Ticket, table: TableView) -> LinkShortcuts | None:
    """What `shortcuts/by_link.html` needs, unless the link is out of date."""
    round_number, trick = ticket.decision
    view, offered = table.round, offer(table)
    if not offered or round_number != view.round_number or trick > view.trick.number:
        return None
    if offered.me.moved > Mark(round_number, trick * view.players):
        return None
    token = seat_token(Purpose.LINK, ticket.user.link_key, ticket.seat_id, ticket.decision)
    return LinkShortcuts(offered, reverse("mail_shortcuts", args=[token]))


# The token is the only credential, so there is nothing to forge, and no cookie is needed.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, token: str) -> HttpResponse:
    try:
        if ticket := find_ticket(Purpose.LINK, token):
            speak(ticket.user.language)
            with reading_as(ticket.user):
                return _respond(request, ticket, reverse("mail_move", args=[token]))
    except (Game.DoesNotExist, NotStartedError):
        pass
    return render(request, "mail/pages/dead_link.html", status=HTTPStatus.NOT_FOUND)


def _respond(request: HttpRequest, ticket: Ticket, move_url: str) -> HttpResponse:
    table = player_table(ticket.game_id, ticket.user.pk)
    reached, refusal, is_post = for_link(ticket, table), "", request.method == "POST"
    if reached and is_post:
        try:
            if "habit" in request.POST:
                shortcuts.choose_habit(
                    ticket.game_id, ticket.user, request.POST, reaches_other_games=False
                )
            else:
                shortcuts.change_plan(ticket.game_id, ticket.user, request.POST)
            return redirect(move_url)
        except RefusedError as error:
            refusal = str(error)
    context = {
        "game": table.game,
        "numerals": ticket.user.numerals,
        "shortcuts": reached,
        "refusal": refusal,
        "move_url": move_url,
    }
    status = HTTPStatus.CONFLICT if is_post else HTTPStatus.OK
    return render(request, "mail/pages/habit.html", context, status=status)
