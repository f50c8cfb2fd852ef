"""Why a notice did not go out."""

import re

# A server may quote what it refuses, and the operator reads these.
_SECRETS = re.compile(r"\w{24,}|(?<!\d)\d-\d(?!\d)")


class DeliveryError(Exception):
    """Trying again may help, unless it `is_permanent`. The message holds no token or domino."""

    def __init__(self, message: str, *, is_permanent: bool = False) -> None:
        super().__init__(_SECRETS.sub("…", " ".join(filter(str.isprintable, message.split()))))
        self.is_permanent = is_permanent


class NoSuchMailboxError(DeliveryError):
    def __init__(self, message: str) -> None:
        super().__init__(message, is_permanent=True)


class OvertakenError(Exception):
    """The game moved on while the notice was being written, so there is nothing to say."""
