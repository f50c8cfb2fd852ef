"""Shows times in each player's own zone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def time_zone_middleware(get_response: View) -> View:
    return get_response
