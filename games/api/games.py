"""The API's requests. Each is one selector or one service."""

from collections.abc import Iterable
from typing import Annotated, Any

from django.db.models import BigIntegerField
from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from ninja import Field, Router

from games.api import schemas, showing
from games.engine.dominoes import Domino, Dominoes
from games.engine.plans import Plan
from games.engine.rounds import PASS, Decision
from games.models import Source
from games.selectors.home import home, my_game
from games.selectors.recaps import record_text
from games.selectors.tables import NotStartedError, player_table
from games.selectors.versions import seat_pulse, shown_version
from games.services import chat, plans, turns
from games.services.errors import RefusedError
from games.voice.chat import ChatLine, chat_lines
from games.voice.refusals import GameRefusal
from games.web.players import PlayerRequest

router = Router()

_ERRORS = dict.fromkeys((401, 404, 422, 429), schemas.Error)
_REFUSALS = {**_ERRORS, 409: schemas.Error}
GameId = Annotated[int, Field(le=BigIntegerField.MAX_BIGINT, ge=0)]


@router.get("games", response={200: list[schemas.Game], **_ERRORS})
def list_games(
    request: PlayerRequest, page: Annotated[int, Field(ge=1, le=99_999)] = 1
) -> list[showing.Shown]:
    """Your open games, longest wait first, and ten closed ones. Later pages have older ones."""
    found = home(request.user, page)
    mine = (*found.my_move, *found.others, *found.finished) if page == 1 else found.finished
    return [showing.game(each.game, each.me) for each in mine]


@router.get("games/{game_id}", response={200: schemas.SeatView, 304: None, **_ERRORS})
def see_game(
    request: PlayerRequest, response: HttpResponse, game_id: GameId
) -> showing.Shown | HttpResponseBase:
    """What your seat can see. Send the `ETag` back as `If-None-Match` for a 304 if unchanged."""
    if "If-None-Match" in request.headers:
        response["ETag"] = etag = _etag(seat_pulse(game_id, request.user.pk).version)
        answer = get_conditional_response(request, etag, response=response)
        if answer and answer is not response:
            return answer
    version, view = _versioned_view(request, game_id)
    response["ETag"] = _etag(version)
    return view


@router.post("games/{game_id}/moves", response={200: schemas.SeatView, **_REFUSALS})
def make_move(request: PlayerRequest, game_id: GameId, move: schemas.Move) -> showing.Shown:
    """Answer a `decision`, or change a pass until all have passed. Sending it again is harmless."""
    decision = Decision(move.round, move.trick or PASS)
    turns.make_move(game_id, request.user, decision, _dominoes(move.dominoes), Source.API)
    return _view(request, game_id)


@router.put("games/{game_id}/plan", response={200: schemas.SeatView, **_REFUSALS})
def set_plan(request: PlayerRequest, game_id: GameId, orders: schemas.PlanChange) -> showing.Shown:
    """Replace your plan for a round. It is for later turns, and never makes the open move."""
    plan = Plan(
        queued=Domino.parse(orders.queued) if orders.queued else None,
        queued_trick=(orders.queued_trick or 0) if orders.queued else 0,
        follows=_dominoes(orders.follows),
        sloughs=_dominoes(orders.sloughs),
        duck=orders.duck,
    ).leading(_dominoes(orders.leads))
    plans.change_plan(game_id, request.user, orders.round, lambda _: plan)
    return _view(request, game_id)


@router.get("games/{game_id}/chat", response={200: list[schemas.ChatLine], **_ERRORS})
def read_chat(
    request: PlayerRequest, game_id: GameId, after: Annotated[int, Field(ge=0, le=9_999_999)] = 0
) -> list[ChatLine]:
    """The lines numbered above `after`, oldest first."""
    count = my_game(game_id, request.user.pk).game.chat_count
    return list(chat_lines(game_id, after, most=count))


@router.post("games/{game_id}/chat", response={204: None, **_REFUSALS})
def say(request: PlayerRequest, game_id: GameId, message: schemas.Message) -> HttpResponse:
    """Post a line to the table's chat."""
    chat.say(game_id, request.user, message.text)
    return HttpResponse(status=204)


@router.get("games/{game_id}/record", response={200: dict[str, Any], **_REFUSALS})
def get_record(request: PlayerRequest, game_id: GameId) -> HttpResponse:
    """The game's record, with its finished rounds."""
    if not my_game(game_id, request.user.pk).game.round_number:
        raise RefusedError(GameRefusal.not_started())
    return HttpResponse(record_text(game_id), content_type="application/json")


def _view(request: PlayerRequest, game_id: int) -> showing.Shown:
    return _versioned_view(request, game_id)[1]


def _versioned_view(request: PlayerRequest, game_id: int) -> tuple[str, showing.Shown]:
    """The version is never the later of the two, so no change is missed."""
    try:
        table = player_table(game_id, request.user.pk)
    except NotStartedError:
        version = seat_pulse(game_id, request.user.pk).version
        mine = my_game(game_id, request.user.pk)
        return version, showing.game(mine.game, mine.me)
    assert table.me
    return shown_version(table), showing.seat(table, table.me)


def _etag(version: str) -> str:
    return f'"{version}.{get_language()}"'


def _dominoes(names: Iterable[str]) -> Dominoes:
    return tuple(map(Domino.parse, names))
