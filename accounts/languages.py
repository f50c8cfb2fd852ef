"""The languages that the site speaks, and which of them a visitor reads."""

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from accounts.models import User


def language_choices() -> list[tuple[str, str]]:
    """Each under its own name, which is never translated."""
    return list(settings.LANGUAGES)


def spoken(code: str) -> str:
    """Our language for a code such as de-AT, or "" if there is no catalogue for it."""
    ours, code = dict(settings.LANGUAGES), code.lower()
    return next((each for each in (code, code.partition("-")[0]) if each in ours), "")


def chosen_in_browser(request: HttpRequest) -> str:
    return spoken(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))


def browser_language(request: HttpRequest) -> str:
    """Empty if it asks for none of ours."""
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    wanted = (spoken(code) for code, weight in accepted if weight)
    return chosen_in_browser(request) or next(filter(None, wanted), "")


def speak(language: str) -> None:
    """For the rest of this request. A language that isn't known, or isn't ours, changes nothing."""
    if language := spoken(language):
        translation.activate(language)


def keep_in_browser(response: HttpResponseBase, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def learn_language(user: User, language: str) -> None:
    """Only while the account has none."""
    if language and not user.language:
        User.objects.filter(pk=user.pk, language="").update(language=language)
        user.language = language
