"""Why a notice did not go out."""

import re
from datetime import timedelta

from games.models import Notice
from games.notifications.verdicts import Verdict

# A server may quote what it refuses, and the operator reads these.
_SECRETS = re.compile(r"\w{24,}|(?<!\d)\d-\d(?!\d)|\b[A-Z]{4}-[A-Z]{4}\b")
_TROUBLES = {
    Verdict.MAILBOX_REFUSES: Notice.Trouble.RECIPIENT,
    Verdict.MAILBOX_BUSY: Notice.Trouble.RECIPIENT,
    Verdict.SITE_REFUSED: Notice.Trouble.REFUSED,
    Verdict.SERVER_BUSY: Notice.Trouble.SERVER,
    Verdict.UNCLEAR: Notice.Trouble.UNCLEAR,
}


class DeliveryError(Exception):
    """Trying again may help, unless it `is_permanent`. The message holds no token or domino."""

    def __init__(
        self,
        message: str,
        *,
        is_permanent: bool = False,
        trouble: Notice.Trouble = Notice.Trouble.SERVER,
    ) -> None:
        super().__init__(_SECRETS.sub("…", " ".join(filter(str.isprintable, message.split()))))
        self.is_permanent = is_permanent
        self.trouble = trouble


class NoSuchMailboxError(DeliveryError):
    def __init__(self, message: str) -> None:
        super().__init__(message, is_permanent=True, trouble=Notice.Trouble.RECIPIENT)


class ThrottledError(DeliveryError):
    """The service has said how long to leave it alone."""

    def __init__(self, message: str, wait: timedelta) -> None:
        super().__init__(message, trouble=Notice.Trouble.THROTTLED)
        self.wait = wait


class OvertakenError(Exception):
    """The game moved on while the notice was being written, so there is nothing to say."""


def refusal(verdict: Verdict, message: str) -> DeliveryError:
    if verdict == Verdict.NO_SUCH_MAILBOX:
        return NoSuchMailboxError(message)
    is_permanent = verdict == Verdict.MAILBOX_REFUSES
    return DeliveryError(message, is_permanent=is_permanent, trouble=_TROUBLES[verdict])
