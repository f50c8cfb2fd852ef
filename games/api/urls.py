"""The API, and how each kind of error is answered."""

from http import HTTPStatus
from math import ceil

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, Throttled, ValidationError

from games.api import access
from games.api.games import router
from games.models import Game
from games.services.errors import LimitError, RefusedError
from games.voice.facts import Fact
from games.voice.refusals import ApiRefusal

api = NinjaAPI(
    title="Unlucky 7s",
    version="1",
    urls_namespace="api",
    auth=access.PersonalToken(),
    throttle=access.AccountThrottle(),
    # Its page of docs would load scripts from another site.
    docs_url=None,
)
api.add_router("", router)


def _error(fact: Fact, status: HTTPStatus, **headers: str) -> HttpResponse:
    body = {"code": fact.code, "message": str(fact), "params": fact.params}
    return JsonResponse(body, status=status, headers=headers)


@api.exception_handler(AuthenticationError)
def _wrong_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return _error(
        ApiRefusal.wrong_token(), HTTPStatus.UNAUTHORIZED, **{"WWW-Authenticate": "Bearer"}
    )


@api.exception_handler(Throttled)
def _too_often(request: HttpRequest, error: Throttled) -> HttpResponse:
    fact = ApiRefusal.too_many_requests(most=access.REQUESTS_A_MINUTE)
    return _error(fact, HTTPStatus.TOO_MANY_REQUESTS, **{"Retry-After": str(ceil(error.wait or 1))})


@api.exception_handler(RefusedError)
def _refused(request: HttpRequest, error: RefusedError) -> HttpResponse:
    is_limit = isinstance(error, LimitError)
    return _error(error.fact, HTTPStatus.TOO_MANY_REQUESTS if is_limit else HTTPStatus.CONFLICT)


@api.exception_handler(ValidationError)
def _malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problems = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors[:5])
    return _error(
        ApiRefusal.malformed(problem="; ".join(problems)), HTTPStatus.UNPROCESSABLE_ENTITY
    )


@api.exception_handler(HttpError)
def _not_json(request: HttpRequest, error: HttpError) -> HttpResponse:
    return _error(ApiRefusal.malformed(problem=str(error)), HTTPStatus.UNPROCESSABLE_ENTITY)


@api.exception_handler(Game.DoesNotExist)
@csrf_exempt
def not_found(request: HttpRequest, error: Exception | None = None) -> HttpResponse:
    return _error(ApiRefusal.not_found(), HTTPStatus.NOT_FOUND)


urlpatterns = [path("api/v1/", api.urls), re_path(r"^api/v1/.", not_found)]
