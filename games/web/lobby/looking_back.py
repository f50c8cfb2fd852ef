"""The score sheet, a round's history and recap, its replay, and the record."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from games.engine.dominoes import Domino
from games.engine.tricks import Trick
from games.selectors.home import my_game
from games.selectors.recaps import recap, record_text
from games.selectors.reviews import my_review, was_seated_for
from games.selectors.summaries import GameSummary, Player, score_sheet
from games.selectors.tables import RoundStory
from games.voice import played_for
from games.voice.reviews import verdict
from games.voice.seats import as_of_round
from games.web.lobby.chart import race_chart
from games.web.lobby.home import query_number
from games.web.players import PlayerRequest, player_view


class ShownPlay(NamedTuple):
    name: str
    domino: Domino
    note: str
    takes_trick: bool


class ShownTrick(NamedTuple):
    number: int
    plays: list[ShownPlay]
    taker: str
    points: int
    last_step: int


@player_view
def scores(request: PlayerRequest, game_id: int) -> HttpResponse:
    mine = my_game(game_id, request.user.pk)
    game = mine.game
    if not game.round_number:
        return redirect("game", game_id)
    sheet = score_sheet(game_id)
    context = {
        "game": game,
        "me": mine.me,
        "rows": [(line, list(zip(line.scores, line.totals, strict=True))) for line in sheet],
        "has_open_round": len(sheet) < game.round_number,
        "has_moon": any(line.moon_shooter is not None for line in sheet),
        "successors": [player for player in game.players if player.joined > (1, 0)],
        "chart": race_chart(game, sheet),
    }
    return render(request, "lobby/scores.html", context)


@player_view
def round_page(request: PlayerRequest, game_id: int, number: int) -> HttpResponse:
    mine = my_game(game_id, request.user.pk)
    game = as_of_round(mine.game, number)
    looked_at = recap(game, number, mine.me.position)
    story = looked_at.story
    context = {
        "game": game,
        "me": mine.me,
        "number": number,
        "hands": looked_at.hands,
        "shooter": None if story.moon_shooter is None else game.players[story.moon_shooter],
        "stand_in_passes": [game.players[seat] for seat in story.stand_in_passes],
        "tricks": [_shown(game, story, trick) for trick in story.tricks],
        **(_review(game, mine.me, request.user.pk, number) if looked_at.hands else {}),
    }
    return render(request, "lobby/round.html", context)


@player_view
def replay(request: PlayerRequest, game_id: int, number: int) -> HttpResponse:
    mine = my_game(game_id, request.user.pk)
    game, players = as_of_round(mine.game, number), len(mine.game.players)
    looked_at = recap(game, number, mine.me.position)
    if not looked_at.hands:
        return redirect("round", game_id, number)
    last = len(looked_at.story.plays)
    step = min(query_number(request, "step"), last)
    moment = looked_at.after(step)
    context = {
        "game": game,
        "me": mine.me,
        "number": number,
        "moment": moment,
        "trick": _shown(game, looked_at.story, moment.trick),
        "names": [player.name for player in game.players],
        "hands": list(zip(game.players, moment.hands, moment.taken, strict=True)),
        "last": last,
        **_review(game, mine.me, request.user.pk, number),
        "steps": {
            "trick_back": max(step - 1, 0) // players * players,
            "back": max(step - 1, 0),
            "on": min(step + 1, last),
            "trick_on": min((step // players + 1) * players, last),
        },
    }
    return render(request, "lobby/replay.html", context)


@player_view
def record(request: PlayerRequest, game_id: int) -> HttpResponse:
    if not my_game(game_id, request.user.pk).game.round_number:
        return redirect("game", game_id)
    return json_download(record_text(game_id), f"unlucky7s-game-{game_id}.json")


def json_download(text: str, filename: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(text, content_type="application/json", headers=headers)


def _review(game: GameSummary, me: Player, user_id: int, number: int) -> dict[str, Any]:
    if not was_seated_for(me, number):
        return {}
    review, names = my_review(me, user_id, number), [player.name for player in game.players]
    mistakes = sorted(review.mistakes, key=lambda each: each.play) if review else []
    return {
        "can_review": True,
        "review": review,
        "verdicts": [verdict(mistake, names) for mistake in mistakes],
        "costly": [mistake.played for mistake in mistakes],
    }


def _shown(game: GameSummary, story: RoundStory, trick: Trick) -> ShownTrick:
    players = len(game.players)
    taker = game.players[trick.best.seat] if len(trick.plays) == players else None
    plays = [
        ShownPlay(
            name=game.players[seat].name,
            domino=domino,
            note=played_for.label(story.played_for.get(domino, "")),
            takes_trick=taker is not None and taker.position == seat,
        )
        for seat, domino in trick.plays
    ]
    name = taker.name if taker else ""
    return ShownTrick(trick.number, plays, name, trick.points, trick.number * players)
