"""Rules that hold for every request, so that no view has to remember them."""

import codecs
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils import timezone
from django.utils.translation import gettext as _

View = Callable[[HttpRequest], HttpResponse]

RENEWED_ON = "renewed_on"
# Bytes in any of these can only become text that a database will store.
_PLAIN_CHARSETS = ("utf-8", "ascii", "iso8859-1")


def limit_request_size(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        declared = str(request.META.get("CONTENT_LENGTH", ""))
        size = int(declared) if declared.isdecimal() else 0
        if size > settings.MAX_FORM_BYTES and size > (limit := _size_limit(request)):
            words = _("That is too much to send at once. The limit is %(size)d KB.")
            return _refusal(words % {"size": limit // 1024}, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return get_response(request)

    return middleware


def refuse_unstorable_text(get_response: View) -> View:
    """A charset such as UTF-7 can spell half a character, and PostgreSQL takes no NUL."""

    def middleware(request: HttpRequest) -> HttpResponse:
        charset = codecs.lookup(request.encoding or "utf-8").name
        if charset not in _PLAIN_CHARSETS and not _carries_mail(request):
            return _refusal(_("Forms must be sent as UTF-8."), HTTPStatus.BAD_REQUEST)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return render(request, "404.html", status=HTTPStatus.NOT_FOUND)
        return get_response(request)

    return middleware


def _refusal(words: str, status: HTTPStatus) -> HttpResponse:
    return HttpResponse(f"{words}\n", content_type="text/plain; charset=utf-8", status=status)


def _size_limit(request: HttpRequest) -> int:
    is_mail = _carries_mail(request)
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_mail else settings.MAX_FORM_BYTES


def _carries_mail(request: HttpRequest) -> bool:
    match = is_valid_path(request.path_info)
    return bool(match and "anymail" in match.app_names)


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
