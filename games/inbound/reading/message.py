"""Reads one raw message into plain facts. The limits on size and shape are in `mime`."""

import re
from dataclasses import dataclass
from datetime import datetime

from games.inbound.reading import headers
from games.inbound.reading.body import is_reaction, is_sealed, typed_text
from games.inbound.reading.mime import MAX_BYTES, UnreadableMailError, parse
from games.inbound.reading.reports import Report, read_report

__all__ = ["MAX_BYTES", "Incoming", "UnreadableMailError", "read_message"]


@dataclass(frozen=True)
class Incoming:
    recipients: tuple[str, ...]
    """In lower case, without repeats, and the envelope's first."""
    sender: str
    """The one From address in lower case; "" if there is none, or several."""
    fingerprint: str
    """64 hex digits, the same each time this message is delivered."""
    message_id: str
    """With its angle brackets, on one line; "" if there is none."""
    is_automatic: bool
    """Out-of-office mail, a bounce, a receipt or a complaint: never moves, never answered."""
    wants_no_answer: bool
    """True of all automatic mail, and of bulk mail, which may still move."""
    failed_authentication: bool
    """The receiving server says that the From address failed DMARC."""
    report: Report | None
    """A hard bounce or a complaint."""
    typed: str
    """Without quotes, banners and the mail program's own lines; "" in automatic mail."""
    subject: str = ""
    sender_name: str = ""
    sent_at: datetime | None = None
    """By the sender's clock."""
    in_reply_to: str = ""
    is_reaction: bool = False
    is_sealed: bool = False

    @property
    def thread(self) -> str:
        """The `message_id`, if it is safe to put in a header of ours."""
        return self.message_id if re.fullmatch(r"<[!-;=?-~]{1,250}>", self.message_id) else ""


def read_message(raw: bytes) -> Incoming:
    """Raises only `UnreadableMailError`."""
    message = parse(raw)
    is_automatic = headers.is_automatic(message)
    typed = "" if is_automatic else typed_text(message)
    return Incoming(
        recipients=headers.recipients(message),
        sender=headers.sender(message),
        fingerprint=headers.fingerprint(message),
        message_id=headers.message_id(message),
        is_automatic=is_automatic,
        wants_no_answer=is_automatic or headers.asks_for_silence(message),
        failed_authentication=headers.failed_authentication(message),
        report=read_report(message) if is_automatic else None,
        typed=typed,
        subject=headers.subject(message),
        sender_name=headers.sender_name(message),
        sent_at=headers.sent_at(message),
        in_reply_to=next(iter(headers.message_ids(message.get("In-Reply-To", ""))), ""),
        is_reaction=is_reaction(message, typed),
        is_sealed=not typed and is_sealed(message),
    )
