"""Keeps a visitor on their way, whichever account pages they must pass through."""

from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import urlencode

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

View = Callable[[HttpRequest], HttpResponse]

_WAYS_IN = (
    "account_login",
    "account_signup",
    "account_request_login_code",
    "account_confirm_login_code",
    "account_email_verification_sent",
    "account_reset_password",
    "account_reset_password_done",
)


def destination(request: HttpRequest) -> str:
    """The page of this site that the visitor is on their way to, if any."""
    return get_next_redirect_url(request) or ""


def back_or_home(path: str) -> HttpResponse:
    """Leads to `path` only if it is one of this site's."""
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return redirect(path if is_ours and path.isprintable() else "home")


def leading_to(path: str, onward: str) -> str:
    return f"{path}?{urlencode({'next': onward})}" if onward else path


def onward_path(request: HttpRequest, route: str) -> str:
    return leading_to(reverse(route), destination(request))


def keep_destination(get_response: View) -> View:
    """allauth drops `next` at some turns, as after a code that ran out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        location = response.get("Location", "")
        is_way_in = location and location in map(reverse, _WAYS_IN)
        if is_way_in and (onward := destination(request)) != location:
            response["Location"] = leading_to(location, onward)
        return response

    return middleware


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """A form that meets one of allauth's limits comes back, and says so."""
    if request.method != "POST":
        return render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
    is_new_code = request.path == reverse("account_email_verification_sent")
    reason = "rate_limited" if is_new_code else "too_many_login_attempts"
    messages.error(request, get_adapter().error_messages[reason])
    return redirect(leading_to(request.path, destination(request)))
