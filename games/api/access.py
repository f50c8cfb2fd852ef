"""Who is calling, and how often they may."""

import time

from django.core.cache import cache
from django.http import HttpRequest
from ninja.security import HttpBearer
from ninja.throttling import BaseThrottle

from accounts.languages import speak
from accounts.models import User
from games.selectors.api_tokens import find_token
from games.services.api_tokens import note_use

REQUESTS_A_MINUTE = 600


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if found := find_token(token):
            note_use(found)
            # The time zone follows the request's user.
            request.user = found.user
            speak(found.user.language)
        return found.user if found else None


class AccountThrottle(BaseThrottle):
    """Ninja's own throttles keep each request's state on an object that threads share."""

    def allow_request(self, request: HttpRequest) -> bool:
        key = f"api:{request.user.pk}:{int(time.time() // 60)}"
        return cache.add(key, 1, timeout=120) or cache.incr(key) <= REQUESTS_A_MINUTE

    def wait(self) -> float:
        return 60 - time.time() % 60
