"""Shows pages in each player's own language, and times in their own zone."""

from collections.abc import Callable
from datetime import datetime, timedelta, tzinfo
from functools import cached_property
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.views.defaults import page_not_found

from accounts.languages import browser_language, learn_language, speak

View = Callable[[HttpRequest], HttpResponse]
AnyView = TypeVar("AnyView", bound=Callable[..., Any])


class VisitorZone(tzinfo):
    """Looks the visitor up only when a time is shown or read, which a poll never does."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    @cached_property
    def _zone(self) -> ZoneInfo:
        user = self._request.user
        return user.zone if user.is_authenticated else ZoneInfo("UTC")

    def __str__(self) -> str:
        return str(self._zone)

    def utcoffset(self, moment: datetime | None) -> timedelta | None:
        return self._zone.utcoffset(moment)

    def dst(self, moment: datetime | None) -> timedelta | None:
        return self._zone.dst(moment)

    def tzname(self, moment: datetime | None) -> str | None:
        return self._zone.tzname(moment)

    def fromutc(self, moment: datetime) -> datetime:
        return self._zone.fromutc(moment.replace(tzinfo=self._zone))


def time_zone_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(VisitorZone(request)):
            return get_response(request)

    return middleware


class LanguageMiddleware:
    """The account's language, or else the browser's. Django's own knows only the browser's."""

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        translation.activate(browser_language(request) or settings.LANGUAGE_CODE)
        try:
            response = self._get_response(request)
            response.headers.setdefault("Content-Language", translation.get_language())
            return response
        finally:
            translation.deactivate()

    def process_view(self, request: HttpRequest, view: View, *_: Any) -> None:
        if request.resolver_match and request.resolver_match.app_name == "admin":
            translation.activate(settings.LANGUAGE_CODE)
        elif not hasattr(view, "is_wordless"):
            _speak_to_visitor(request)


def wordless(view: AnyView) -> AnyView:
    """For a poll, which must not pay for a session to learn a language that it has no use for."""
    view.is_wordless = True  # type: ignore[attr-defined]
    return view


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """An unknown address reaches no view, and so no `process_view`."""
    _speak_to_visitor(request)
    return page_not_found(request, exception)


def _speak_to_visitor(request: HttpRequest) -> None:
    if settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated:
        if not request.user.language:
            learn_language(request.user, browser_language(request))
        speak(request.user.language)
