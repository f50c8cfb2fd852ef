"""A player's review of their own round: asking for it, its progress, and what it found."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from games.bots.teaching.review import Mistake
from games.engine.dominoes import Domino
from games.engine.views import SeatView
from games.selectors.home import my_game
from games.selectors.reviews import as_they_stood, my_review, was_seated_for
from games.selectors.summaries import score_sheet
from games.services import reviews
from games.services.errors import RefusedError
from games.templatetags.dominoes import domino, joined
from games.voice.reviews import Verdict, nothing_found, verdict
from games.voice.seats import as_of_round
from games.web.players import PlayerRequest, player_view


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    view: SeatView
    hand: SafeString


@player_view
def review(request: PlayerRequest, game_id: int, number: int) -> HttpResponse:
    mine = my_game(game_id, request.user.pk)
    if request.method == "POST":
        try:
            reviews.ask_for_review(game_id, request.user, number)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
            return redirect("scores", game_id)
        return redirect("review", game_id, number)
    if not (1 <= number <= len(score_sheet(game_id)) and was_seated_for(mine.me, number)):
        return redirect("round", game_id, number)
    game, found = as_of_round(mine.game, number), my_review(mine.me, request.user.pk, number)
    names = [player.name for player in game.players]
    context = {"game": game, "me": mine.me, "number": number, "names": names, "review": found}
    if found and found.is_finished:
        context["nothing_found"] = nothing_found(found.choices)
        context["findings"] = [
            Finding(verdict(mistake, names), view, _hand(mistake, view))
            for mistake, view in as_they_stood(game, mine.me, number, found)
        ]
    return render(request, "lobby/review.html", context)


def _hand(mistake: Mistake, view: SeatView) -> SafeString:
    marks: dict[Domino, tuple[str, str]] = {
        mistake.played: ("urgent", pgettext("on a domino", "played")),
        mistake.better: ("good", pgettext("on a domino", "better")),
    }
    return joined(
        format_html(
            '<li class="{}">{}{}</li>',
            "" if tile in view.legal else "barred",
            domino(tile),
            format_html('<span class="badge {}">{}</span>', *marks[tile]) if tile in marks else "",
        )
        for tile in view.hand
    )
