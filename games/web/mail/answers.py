"""The page behind an answer's buttons: a held move, words for the chat, or a vote."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.languages import speak
from games.engine.dominoes import write_dominoes
from games.inbound.words import vote, vote_is_open
from games.models import Game, Notice
from games.notifications import links
from games.notifications.tokens import END_VOTE, Purpose, Ticket, find_ticket
from games.selectors.held_moves import held_move
from games.selectors.mail import move_made, open_view
from games.selectors.tables import player_table
from games.services import held_moves, limits, replies
from games.services.errors import RefusedError
from games.voice import played_for
from games.voice.reader import reading_as
from games.web.mail.moves import dead_link


# As with a move's link, the token is the only credential.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def answer(request: HttpRequest, token: str, number: int) -> HttpResponse:
    ticket = find_ticket(Purpose.ANSWER, token)
    notice = ticket and _answer_of(ticket, number)
    if not (ticket and notice):
        return dead_link(request)
    try:
        speak(ticket.user.language)
        with reading_as(ticket.user):
            return _respond(request, ticket, notice)
    except Game.DoesNotExist:
        return dead_link(request)


def _answer_of(ticket: Ticket, number: int) -> Notice | None:
    answers = Notice.objects.filter(
        kind=Notice.Kind.ANSWER, user=ticket.user, seat_id=ticket.seat_id
    )
    notice = answers.filter(pk=number).first()
    return notice if notice and notice.decision == ticket.decision else None


def _respond(request: HttpRequest, ticket: Ticket, notice: Notice) -> HttpResponse:
    if request.method != "POST":
        return _page(request, ticket, notice)
    try:
        match request.POST.get("do"):
            case "play":
                held_moves.play_now(ticket.game_id, ticket.seat_id, notice.key)
            case "stop":
                held_moves.stop(ticket.game_id, ticket.seat_id, notice.key)
            case "post":
                words = request.POST.get("words", "")
                replies.post_offered(ticket.game_id, ticket.user, notice.pk, words)
            case "yes" | "no" as word:
                vote(ticket, player_table(ticket.game_id, ticket.user.pk), agrees=word == "yes")
    except RefusedError as error:
        return _page(request, ticket, notice, str(error))
    return redirect(request.get_full_path())


def _page(request: HttpRequest, ticket: Ticket, notice: Notice, refusal: str = "") -> HttpResponse:
    table = player_table(ticket.game_id, ticket.user.pk)
    seat_id, decision = ticket.seat_id, ticket.decision
    is_open = open_view(table, decision) is not None
    held = held_move(seat_id)
    held = held if held and held.is_open and held.decision == decision else None
    is_vote = decision.trick == END_VOTE
    made = move_made(seat_id, decision) if notice.details.get("announces_hold") else None
    context = {
        "game": table.game,
        "numerals": ticket.user.numerals,
        "refusal": refusal,
        "wanted": request.GET.get("do", ""),
        "is_pass": decision.is_pass,
        "held": held and write_dominoes(held.dominoes),
        "is_this_hold": held is not None and held.answer_key == notice.key,
        "made": made and played_for.made(made),
        "move_url": links.move_url(ticket.user, seat_id, decision) if is_open else "",
        "words": request.POST.get("words", notice.details.get("to_post", "")),
        "is_posted": notice.details.get("is_posted", False),
        "can_post": bool(notice.details.get("to_post")),
        "longest": limits.CHAT_LENGTH,
        "is_vote": is_vote,
        "vote_is_open": is_vote and vote_is_open(ticket, table),
        "has_agreed": table.me is not None and table.me.player.agrees_to_end,
    }
    status = HTTPStatus.CONFLICT if refusal else HTTPStatus.OK
    return render(request, "mail/pages/answer.html", context, status=status)
