"""Tap to move: the page behind a link in a mail. It needs no sign-in.

It makes one decision, gives a hint for it, and takes the seat back from a stand-in.
"""

from contextlib import suppress
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.languages import speak
from games.engine.dominoes import Domino, Dominoes
from games.engine.errors import UnreadableDominoError
from games.models import Game, Source
from games.notifications.positions import Position
from games.notifications.tokens import NO_MOVE, Purpose, Ticket, find_ticket
from games.selectors.mail import MadeMove, move_made, open_view
from games.selectors.summaries import Player
from games.selectors.tables import NotStartedError, TableView, player_table
from games.services import absence, computers, turns
from games.services.errors import RefusedError
from games.voice import played_for, prompts
from games.voice.reader import reading_as
from games.voice.refusals import against_the_rules
from games.web.mail import afterwards
from games.web.mail.shortcuts import for_link

_HINT_RECHECK_SECONDS = 2


# The token is the only credential, so there is nothing to forge, and no cookie is needed.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def move(request: HttpRequest, token: str) -> HttpResponse:
    if not (ticket := find_ticket(Purpose.LINK, token)):
        return dead_link(request)
    speak(ticket.user.language)
    try:
        if "take_back" in request.POST:
            _take_seat_back(ticket)
            return redirect(f"{request.path}?back")
        if "say" in request.POST or "hint" in request.POST:
            return _aside(request, ticket)
        refusal = _make_move(request, ticket) if request.method == "POST" else ""
        if request.method == "POST" and not refusal:
            return redirect("mail_move", token)
        with reading_as(ticket.user):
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
        return str(against_the_rules(error))
    except RefusedError as error:
        return str(error)
    return ""


def _aside(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """A chat message or a hint."""
    try:
        if "say" in request.POST:
            afterwards.say(ticket, request.POST.get("say", ""))
            return redirect(f"{request.path}?said")
        if open_view(player_table(ticket.game_id, ticket.user.pk), ticket.decision):
            computers.ask_for_hint(ticket.game_id, ticket.user)
        return redirect(request.path)
    except RefusedError as error:
        with reading_as(ticket.user):
            return _page(request, ticket, aside_refusal=str(error))


def _take_seat_back(ticket: Ticket) -> None:
    if _kept_seat(player_table(ticket.game_id, ticket.user.pk)):
        # Refused only if the game has just ended, which the page then says.
        with suppress(RefusedError):
            absence.come_back(ticket.game_id, ticket.user)


def _kept_seat(table: TableView) -> Player | None:
    """The reader, while a stand-in has their seat."""
    me = table.me.player if table.me and not table.game.is_finished else None
    return me if me and me.has_stand_in else None


def _headline(table: TableView, ticket: Ticket, made: MadeMove | None, is_on_hold: bool) -> str:
    if made:
        return played_for.made(made)
    if is_on_hold:
        return prompts.game_paused()
    if ticket.decision.trick == NO_MOVE:
        return _("Your seat")
    return _("This move has closed")


def _named(request: HttpRequest) -> Dominoes:
    values = (request.POST if request.method == "POST" else request.GET).getlist("domino")
    return tuple(Domino.parse(name) for value in values for name in value.split(","))


def _page(
    request: HttpRequest, ticket: Ticket, refusal: str = "", aside_refusal: str = ""
) -> HttpResponse:
    table = player_table(ticket.game_id, ticket.user.pk)
    made = move_made(ticket.seat_id, ticket.decision)
    status = HTTPStatus.CONFLICT if refusal or aside_refusal else HTTPStatus.OK
    is_on_hold = table.game.is_paused and table.round.decision == ticket.decision
    kept = _kept_seat(table)
    context: dict[str, object] = {
        "game": table.game,
        "numerals": ticket.user.numerals,
        "headline": _headline(table, ticket, made, is_on_hold),
        "absence": played_for.my_absence(kept) if kept else "",
        "shortcuts": for_link(ticket, table),
        "afterwards": afterwards.on_offer(ticket, table),
        "aside_refusal": aside_refusal,
        "has_said": "said" in request.GET,
        "is_back": "back" in request.GET and not table.game.is_finished,
    }
    if not (view := open_view(table, ticket.decision)):
        # The refusal is left out: it could name what was passed.
        context |= {
            "is_on_hold": is_on_hold and not (made and made.domino),
            "played": made and made.domino,
            "by_stand_in": made and made.source == Source.STAND_IN,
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
    page = render(request, f"mail/pages/{template}.html", context, status=status)
    if position.me.hint_is_coming and not chosen:
        # Without an address, a page opened at an anchor would only scroll.
        page["Refresh"] = f"{_HINT_RECHECK_SECONDS}; url={request.path}"
    return page
