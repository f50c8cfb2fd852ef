"""The lesson, for anyone. Its address holds what has been played, so nothing is stored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games.bots.teaching import lesson
from games.bots.teaching.lesson import LEARNER
from games.engine.dominoes import Domino, Dominoes, read_dominoes, write_dominoes
from games.engine.errors import UnreadableDominoError
from games.engine.rounds import RoundState
from games.engine.scoring import STANDARD_ENDING, moon_shooter
from games.engine.tricks import Trick
from games.engine.views import seat_view
from games.selectors.tables import RoundStory
from games.templatetags.dominoes import domino, flower, joined
from games.voice import lesson as words
from games.voice import moments, news, prompts
from games.web.table import drawing

Context = dict[str, Any]


@require_safe
def lesson_page(request: HttpRequest) -> HttpResponse:
    state = lesson.after(_read(request.GET.get("played", "")))
    tapped = next(iter(_read(request.GET.get("domino", ""))), None)
    if state.turn is None:
        context = _ending(state)
    elif tapped and lesson.takes(state, tapped):
        context = _outcome(state, tapped)
    else:
        context = _question(state, tapped)
    step = min(state.trick.number, len(lesson.Step))
    return render(request, "table/lesson.html", context | {"step": step, "steps": len(lesson.Step)})


def _read(written: str) -> Dominoes:
    try:
        return read_dominoes(written)
    except UnreadableDominoError:
        return ()


def _question(state: RoundState, tapped: Domino | None) -> Context:
    played = lesson.learners_plays(state)

    def draw(tile: Domino, classes: str) -> SafeString:
        return format_html(
            '<a class="{}{}" href="{}" rel="nofollow">{}</a>',
            classes,
            "" if tile in state.legal_plays() else " barred",
            _link(played, tile),
            domino(tile),
        )

    view = seat_view(state, LEARNER, (0,) * len(state.deal), STANDARD_ENDING)
    return {
        "teaching": words.question(state),
        "why_not": words.why_not(state, tapped) if tapped else "",
        "moon_warning": prompts.moon_warning(view, words.names()),
        "felt": _felt(state, state.trick, awaited=LEARNER),
        "hand": drawing.in_rows(view.hand, draw),
        "is_my_move": True,
    }


def _outcome(before: RoundState, tapped: Domino) -> Context:
    played, number, names = lesson.learners_plays(before), before.trick.number, words.names()
    later = lesson.after([*played, tapped])
    trick = later.tricks[number - 1]
    plays = later.plays[: number * len(names)]
    state = RoundState.restore(later.number, later.deal, later.passes, plays, later.rules)

    def draw(tile: Domino, classes: str) -> SafeString:
        return format_html('<span class="{}">{}</span>', classes, domino(tile))

    return {
        "teaching": words.Teaching(
            news.taken_by(trick, names, LEARNER), words.outcome(state, trick)
        ),
        "felt": _felt(state, trick),
        "hand": drawing.in_rows(state.hands[LEARNER], draw),
        "sister": moments.sister_falls(trick, names, LEARNER),
        "onward": _link([*played, tapped]),
        "only_mine_lands": bool(before.trick.plays),
    }


def _ending(state: RoundState) -> Context:
    shooter, played = moon_shooter(state.taken), lesson.learners_plays(state)
    story = RoundStory(state.number, state.tricks, {}, (), state.scores, shooter)
    teaching, moon = words.ending(state), moments.moon_rises(story, words.names(), LEARNER)
    return {
        "teaching": teaching,
        "felt": _felt(state, state.tricks[-1]),
        "moon": moon and replace(moon, headline=teaching.headline),
        "the_rest": words.the_rest(),
        "other_way": _link(played[: lesson.Step.MOON - 1]),
    }


def _felt(state: RoundState, trick: Trick, awaited: int | None = None) -> SafeString:
    added = state.taken if state.turn is not None else state.scores
    plates = [
        drawing.plate(seat, name, 0, added[seat], "awaited" if seat == awaited else "")
        for seat, name in enumerate(words.names())
    ]
    corners = drawing.trick_corners(
        trick.number, lesson.TRICKS, state.sevens_broken, trick.led_suit, trick.points
    )
    return joined((corners, flower(trick, plates, LEARNER)))


def _link(played: Sequence[Domino], tapped: Domino | None = None) -> str:
    parts = {"played": write_dominoes(played), "domino": str(tapped or "")}
    return "?" + urlencode({name: part for name, part in parts.items() if part})
