"""Rules that hold for every request, so that no view has to remember them."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils import timezone

View = Callable[[HttpRequest], HttpResponse]

RENEWED_ON = "renewed_on"


def limit_request_size(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        declared = str(request.META.get("CONTENT_LENGTH", ""))
        size = int(declared) if declared.isdecimal() else 0
        if size > settings.MAX_FORM_BYTES and size > (limit := _size_limit(request)):
            return HttpResponse(
                f"That is too much to send at once. The limit is {limit // 1024} KB.\n",
                content_type="text/plain",
                status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            )
        return get_response(request)

    return middleware


def _size_limit(request: HttpRequest) -> int:
    match = is_valid_path(request.path_info)
    carries_mail = match and "anymail" in match.app_names
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if carries_mail else settings.MAX_FORM_BYTES


def forbid_caching(get_response: View) -> View:
    """A page may hold a hand, so none is stored unless its view says that it can be."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def renew_sign_in(get_response: View) -> View:
    """Saving a session restarts its life. Once a day is enough."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and request.session.get(RENEWED_ON, _today()) != _today():
            stamp_sign_in(request)
        return response

    return middleware


def stamp_sign_in(request: HttpRequest, **_: Any) -> None:
    request.session[RENEWED_ON] = _today()


def _today() -> int:
    return timezone.now().toordinal()
