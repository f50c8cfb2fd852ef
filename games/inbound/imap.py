"""Collects replies from an ordinary mailbox."""

import imaplib
import logging
import ssl
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import InterfaceError, OperationalError
from imap_tools import (
    BaseMailBox,
    ImapToolsError,
    MailBox,
    MailBoxStartTls,
    MailBoxUnencrypted,
    MailMessageFlags,
)

from games.inbound.reading.message import MAX_BYTES
from games.inbound.receiving import receive
from games.services.uptime import note_mailbox_visit

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 20
MESSAGES_A_VISIT = 100
MAILBOX_ERRORS = (OSError, imaplib.IMAP4.error, ImapToolsError, UnicodeError)


def fetch_mail() -> None:
    """Game mail is deleted once it is dealt with, as it quotes hands. The rest is flagged."""
    if not settings.IMAP_URL:
        return
    try:
        with open_mailbox() as mailbox:
            # Flags, not "unread", so that an operator who looks in loses nobody's move.
            waiting = sorted(mailbox.uids("UNFLAGGED"), key=int)
            for uid in waiting[:MESSAGES_A_VISIT]:
                _collect(mailbox, uid)
    except MAILBOX_ERRORS as error:
        logger.warning("The mailbox at IMAP_URL could not be read: %s", error)
        note_mailbox_visit(has_failed=True)
    else:
        note_mailbox_visit(has_failed=False)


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


def _collect(mailbox: BaseMailBox, uid: str) -> None:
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
