"""Choosing a language: at the foot of a page, or from the foot of a mail."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.languages import keep_in_browser, speak, spoken
from accounts.onward import back_or_home
from games.notifications.tokens import find_subscriber
from games.services.preferences import save_preferences
from games.web.mail.moves import dead_link


@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    """For this browser, and for the account if someone is signed in."""
    if not (language := spoken(request.POST.get("language", ""))):
        return _page(request)
    if request.user.is_authenticated:
        save_preferences(request.user, language=language)
    response = back_or_home(request.GET.get("next", ""))
    keep_in_browser(response, language)
    return response


# The token is the only credential, so there is nothing to forge.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def choose_from_mail(request: HttpRequest, token: str) -> HttpResponse:
    if not (user := find_subscriber(token)):
        return dead_link(request)
    if language := spoken(request.POST.get("language", "")):
        save_preferences(user, language=language)
    speak(user.language)
    response = _page(request, is_saved=bool(language))
    if language:
        keep_in_browser(response, language)
    return response


def _page(request: HttpRequest, is_saved: bool = False) -> HttpResponse:
    is_refused = request.method == "POST" and not is_saved
    context = {"is_saved": is_saved, "is_refused": is_refused}
    return render(request, "mail/pages/language.html", context, status=400 if is_refused else 200)
