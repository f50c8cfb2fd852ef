"""Collects replies from an ordinary mailbox."""

import imaplib
import logging
import math
import ssl
import threading
import time
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import InterfaceError, OperationalError
from imap_tools import (
    BaseMailBox,
    ImapToolsError,
    MailBox,
    MailBoxStartTls,
    MailboxTaggedResponseError,
    MailBoxUnencrypted,
    MailMessageFlags,
)

from games.inbound.reading.message import MAX_BYTES
from games.inbound.receiving import receive
from games.services.uptime import note_mailbox_visit

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 20
MESSAGES_A_VISIT = 100
LONGEST_REST_SECONDS = 300
MAILBOX_ERRORS = (OSError, imaplib.IMAP4.error, ImapToolsError, UnicodeError)


class Watch:
    """Stays signed in, and reads the mailbox when the server has news, or after a short wait."""

    def __init__(self, stop: threading.Event) -> None:
        self._stop = stop
        self._mailbox: BaseMailBox | None = None
        self._can_idle = False
        self._found: list[str] = []
        self._next_sign_in = 0.0
        self._failures = 0

    def step(self) -> None:
        is_fresh = self._mailbox is None
        if is_fresh and self._stop.wait(self._next_sign_in - time.monotonic()):
            return
        try:
            mailbox = self._mailbox or self._sign_in()
            before, self._found = self._found, _read(mailbox)
            is_fresh, self._failures = False, 0
            # After any work, look again at once: the news of more may have come meanwhile.
            if self._found in ([], before):
                self._wait_for_news(mailbox)
        except MAILBOX_ERRORS as error:
            self._hang_up()
            # Servers drop old connections as a matter of course.
            if is_fresh:
                self._failures += 1
                _note_failure(error)
        except (OperationalError, InterfaceError):
            self._stop.wait(settings.IMAP_POLL_SECONDS)
            raise
        if self._stop.is_set():
            self._hang_up()

    def _sign_in(self) -> BaseMailBox:
        rest = min(settings.IMAP_POLL_SECONDS * 2 ** min(self._failures, 10), LONGEST_REST_SECONDS)
        self._next_sign_in = time.monotonic() + rest
        self._mailbox = open_mailbox()
        self._can_idle = b"IDLE" in self._mailbox.client.capability()[1][-1].upper().split()
        return self._mailbox

    def _wait_for_news(self, mailbox: BaseMailBox) -> None:
        seconds = settings.IMAP_POLL_SECONDS
        if not self._can_idle:
            self._stop.wait(seconds)
            return
        # imap-tools takes it for an error when the news comes before the server's go-ahead.
        with suppress(MailboxTaggedResponseError):
            mailbox.idle.start()  # type: ignore[no-untyped-call]
            for _ in range(math.ceil(seconds)):
                if self._stop.is_set() or mailbox.idle.poll(min(seconds, 1)):
                    break
        mailbox.idle.stop()  # type: ignore[no-untyped-call]

    def _hang_up(self) -> None:
        if self._mailbox:
            with suppress(OSError):
                self._mailbox.client.shutdown()
        self._mailbox = None


def fetch_mail() -> None:
    """One visit, on a connection of its own."""
    if not settings.IMAP_URL:
        return
    try:
        with open_mailbox() as mailbox:
            _read(mailbox)
    except MAILBOX_ERRORS as error:
        _note_failure(error)


def open_mailbox() -> BaseMailBox:
    """Signed in, in the folder that IMAP_URL's path names or else the inbox."""
    parts = urlsplit(settings.IMAP_URL)
    host = parts.hostname or ""
    mailbox: BaseMailBox
    if parts.scheme == "imap":
        mailbox = MailBoxUnencrypted(host, parts.port or 143, TIMEOUT_SECONDS)
    else:
        # Left to itself, imaplib would accept any certificate.
        checked = ssl.create_default_context()
        if parts.scheme == "imaps":
            mailbox = MailBox(host, parts.port or 993, TIMEOUT_SECONDS, ssl_context=checked)
        else:
            mailbox = MailBoxStartTls(host, parts.port or 143, TIMEOUT_SECONDS, checked)
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    sign_in = mailbox.login if (user + password).isascii() else mailbox.login_utf8
    try:
        return sign_in(user, password, unquote(parts.path.strip("/")) or "INBOX")
    except MAILBOX_ERRORS:
        mailbox.client.shutdown()
        raise


def _read(mailbox: BaseMailBox) -> list[str]:
    """Returns the ids of the messages that were waiting."""
    # Some servers show new mail to an open connection only after this.
    mailbox.client.noop()
    # imaplib would keep every remark of the server's for as long as the connection lasts.
    mailbox.client.untagged_responses.clear()
    # Flags, not "unread", so that an operator who looks in loses nobody's move.
    waiting = sorted(mailbox.uids("UNFLAGGED UNDELETED"), key=int)
    for uid in waiting[:MESSAGES_A_VISIT]:
        _collect(mailbox, uid)
    note_mailbox_visit(has_failed=False)
    return waiting


def _note_failure(error: Exception) -> None:
    logger.warning("The mailbox at IMAP_URL could not be read: %s", error)
    note_mailbox_visit(has_failed=True)


def _collect(mailbox: BaseMailBox, uid: str) -> None:
    """Game mail is deleted once it is dealt with, as it quotes hands. The rest is flagged."""
    # Raw and cut short, where `mailbox.fetch` would download and parse a message of any size.
    _, parts = mailbox.client.uid("FETCH", uid, f"(BODY.PEEK[]<0.{MAX_BYTES + 1}>)")
    raw = next((part[1] for part in parts if isinstance(part, tuple)), None)
    if raw is None:  # Another worker has just dealt with it.
        return
    try:
        is_game_mail = receive(raw)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("A message could not be handled. Unflag it to have it tried again")
        is_game_mail = False
    if is_game_mail:
        mailbox.delete(uid)
    else:
        mailbox.flag(uid, MailMessageFlags.FLAGGED, True)
