"""Signing in from a mail, which tells us who is coming, so that they have nothing to type."""

import re
from collections.abc import Callable
from typing import Any

from allauth.account import views as allauth_views
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes

from accounts.languages import chosen_in_browser, speak
from accounts.models import User
from games.notifications.links import READER_PARAMETER
from games.notifications.tokens import TOKEN_PATTERN, find_reader

View = Callable[[HttpRequest], HttpResponse]

_MOST_TOKENS_TRIED = 3


class LoginView(allauth_views.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        reader = self._expected_reader()
        if reader and not chosen_in_browser(self.request):
            speak(reader.language)
        address = reader.email if reader and settings.EMAIL_URL else ""
        return {**super().get_context_data(**kwargs), "expected_address": address}

    def _expected_reader(self) -> User | None:
        """From the link that they followed, or the page behind a mail link that they have left."""
        if self.request.method == "POST":
            return None
        trail = f"{self.get_next_url()} {self.request.headers.get('Referer', '')}"
        readers = map(find_reader, re.findall(rf"\b{TOKEN_PATTERN}\b", trail)[:_MOST_TOKENS_TRIED])
        return next(filter(None, readers), None)


def drop_reader_token(get_response: View) -> View:
    """Once it has served, it leaves the address bar, which a player may copy to a friend."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_marked = request.method == "GET" and READER_PARAMETER in request.GET
        if not (is_marked and request.user.is_authenticated):
            return get_response(request)
        query = request.GET.copy()
        del query[READER_PARAMETER]
        path = escape_leading_slashes(escape_uri_path(request.path))
        return HttpResponseRedirect(f"{path}?{query.urlencode()}".removesuffix("?"))

    return middleware
