"""One POST to a push service or a chat service."""

from http import HTTPStatus
from typing import Any

import requests

from games.notifications.errors import DeliveryError

TIMEOUT_SECONDS = 10
_WORTH_RETRYING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def post(service: str, url: str, **content: Any) -> int:
    """Returns the status. Redirects are not followed: only this address has been checked."""
    try:
        with requests.post(
            url, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True, **content
        ) as response:
            return response.status_code
    except requests.RequestException as error:
        # The error's own text holds the address, which is a secret.
        raise DeliveryError(f"{service} can't be reached: {type(error).__name__}") from None


def check_status(service: str, status: int) -> None:
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        is_temporary = status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in _WORTH_RETRYING
        raise DeliveryError(f"{service} answered {status}.", is_permanent=not is_temporary)
