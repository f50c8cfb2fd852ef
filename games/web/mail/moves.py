"""Tap to move: the page behind a link in a mail. It makes one decision, with no sign-in."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.engine.dominoes import Domino, Dominoes
from games.engine.errors import UnreadableDominoError
from games.models import Game, Source
from games.notifications.positions import Position
from games.notifications.tokens import Purpose, Ticket, find_ticket
from games.selectors.mail import domino_played, open_view
from games.selectors.tables import NotStartedError, player_table
from games.services import turns
from games.services.errors import RefusedError
from games.wording import explain


# The token is the only credential, so there is nothing to forge, and no cookie is needed.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def move(request: HttpRequest, token: str) -> HttpResponse:
    if not (ticket := find_ticket(Purpose.LINK, token)):
        return dead_link(request)
    try:
        refusal = _make_move(request, ticket) if request.method == "POST" else ""
        if request.method == "POST" and not refusal:
            return redirect("mail_move", token)
        return _page(request, ticket, refusal)
    except (Game.DoesNotExist, NotStartedError):
        return dead_link(request)


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "mail/pages/dead_link.html", status=HTTPStatus.NOT_FOUND)


def _make_move(request: HttpRequest, ticket: Ticket) -> str:
    """Returns the reason if it was refused."""
    try:
        turns.make_move(ticket.game_id, ticket.user, ticket.decision, _named(request), Source.MAIL)
    except UnreadableDominoError as error:
        return explain(error)
    except RefusedError as error:
        return str(error)
    return ""


def _named(request: HttpRequest) -> Dominoes:
    values = (request.POST if request.method == "POST" else request.GET).getlist("domino")
    return tuple(Domino.parse(name) for value in values for name in value.split(","))


def _page(request: HttpRequest, ticket: Ticket, refusal: str) -> HttpResponse:
    table = player_table(ticket.game_id, ticket.user.pk)
    status = HTTPStatus.CONFLICT if refusal else HTTPStatus.OK
    context: dict[str, object] = {"game": table.game, "numerals": ticket.user.numerals}
    if not (view := open_view(table, ticket.decision)):
        # The refusal is left out: it could name what was passed.
        context |= {
            "is_pass": ticket.decision.is_pass,
            "is_on_hold": table.game.is_paused and table.round.decision == ticket.decision,
            "played": domino_played(ticket.seat_id, ticket.decision),
            "was_too_late": bool(refusal),
            "is_my_move": table.is_my_move,
        }
        return render(request, "mail/pages/closed.html", context, status=status)
    position = Position(table, ticket.user.zone)
    try:
        chosen = [domino for domino in _named(request) if domino in view.choices]
    except UnreadableDominoError:
        chosen = []
    context |= {
        "position": position,
        "refusal": refusal,
        "allowed": view.choices,
        "chosen": (chosen or view.passed) if view.is_passing else chosen[:1],
        "is_changing": bool(chosen or refusal),
    }
    template = "pass" if view.is_passing else "play"
    return render(request, f"mail/pages/{template}.html", context, status=status)
