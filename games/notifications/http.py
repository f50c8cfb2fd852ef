"""One POST to a push service or a chat service."""

from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from games.notifications.errors import DeliveryError, ThrottledError

TIMEOUT_SECONDS = 10
LONGEST_WAIT = timedelta(days=1)
_WORTH_RETRYING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def post(service: str, url: str, **content: Any) -> int:
    """Returns the status. Redirects are not followed: only this address has been checked."""
    try:
        with requests.post(
            url, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True, **content
        ) as response:
            status = response.status_code
            if _is_temporary(status) and (wait := _wait(response.headers.get("Retry-After", ""))):
                raise ThrottledError(f"{service} answered {status}.", wait)
            return status
    except requests.RequestException as error:
        # The error's own text holds the address, which is a secret.
        raise DeliveryError(f"{service} can't be reached: {type(error).__name__}") from None


def check_status(service: str, status: int) -> None:
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        raise DeliveryError(f"{service} answered {status}.", is_permanent=not _is_temporary(status))


def _is_temporary(status: int) -> bool:
    return status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in _WORTH_RETRYING


def _wait(retry_after: str) -> timedelta | None:
    """The header gives a date or whole seconds, to which Discord may add a fraction."""
    whole, point, _ = retry_after.partition(".")
    with suppress(InvalidHeader, ValueError, OverflowError):
        seconds = Retry().parse_retry_after(whole) + bool(point)
        return timedelta(seconds=min(seconds, LONGEST_WAIT.total_seconds()))
    return None
