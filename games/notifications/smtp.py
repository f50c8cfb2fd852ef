"""Hands a written mail to the mail server."""

import secrets
import smtplib
from contextlib import suppress
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode

from accounts.sendable import is_sendable
from games.models import Notice
from games.notifications.errors import DeliveryError, refusal
from games.notifications.layout import Mail
from games.notifications.verdicts import Verdict, judge

# In each of our Message-IDs, and so in replies to our mail and bounces of it.
MESSAGE_ID_MARK = ".unlucky7s@"


def new_message_id() -> str:
    """Unguessable, because a bounce that quotes it stops the reader's mail."""
    return _identifier(secrets.token_hex(16))


def thread_id(game_id: int) -> str:
    """Gathers a game's mails. It is no mail's own id, so a bounce that quotes it does nothing."""
    return _identifier(f"game.{salted_hmac('mail thread', str(game_id)).hexdigest()[:16]}")


def send(mail: Mail, message_id: str, thread: str = "") -> None:
    if not is_sendable(mail.to):
        raise refusal(Verdict.MAILBOX_REFUSES, "Mail can't be addressed to that address.")
    connection = get_connection()
    # Once the server has let us in, its silence may be over this one address.
    silence = Notice.Trouble.SERVER
    try:
        connection.open()
        silence = Notice.Trouble.UNCLEAR
        connection.send_messages([_message(mail, message_id, thread)])
    except smtplib.SMTPRecipientsRefused as error:
        answer = _quote(*next(iter(error.recipients.values())))
        raise refusal(judge(answer), answer) from error
    except smtplib.SMTPDataError as error:
        answer = _quote(error.smtp_code, error.smtp_error)
        raise refusal(judge(answer, otherwise=Verdict.SITE_REFUSED), answer) from error
    except smtplib.SMTPResponseException as error:
        # No recipient has been named yet, so whatever the words, they are about the site.
        verdict = Verdict.SITE_REFUSED if error.smtp_code >= 500 else Verdict.SERVER_BUSY
        raise refusal(verdict, _quote(error.smtp_code, error.smtp_error)) from error
    except OSError as error:
        message = f"The mail could not be handed over: {error}"
        raise DeliveryError(message, trouble=silence) from error
    finally:
        # Trouble saying goodbye must not get an accepted mail sent again.
        with suppress(OSError):
            connection.close()


def _identifier(name: str) -> str:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return f"<{name}{MESSAGE_ID_MARK}{punycode(domain)}>"


def _message(mail: Mail, message_id: str, thread: str) -> EmailMultiAlternatives:
    headers = {
        "Message-ID": message_id,
        "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
    }
    if mail.in_reply_to:
        headers["In-Reply-To"] = mail.in_reply_to
    if references := f"{thread} {mail.in_reply_to}".strip():
        headers["References"] = references
    if mail.unsubscribe_url:
        headers["List-Unsubscribe"] = f"<{mail.unsubscribe_url}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    return EmailMultiAlternatives(
        subject=mail.subject,
        body=mail.text,
        from_email=settings.DEFAULT_FROM_EMAIL if name else formataddr(("Unlucky 7s", address)),
        to=[mail.to],
        reply_to=[mail.reply_to] if mail.reply_to else None,
        headers=headers,
        alternatives=[(mail.html, "text/html")],
    )


def _quote(code: int, reply: bytes | str) -> str:
    words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return f"The mail server said: {code} {words}"
