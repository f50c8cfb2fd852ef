"""Hands a written mail to the mail server, and says what a refusal means."""

import re
import secrets
import smtplib
from contextlib import suppress
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection
from django.utils.encoding import punycode

from games.notifications.errors import DeliveryError, NoSuchMailboxError
from games.notifications.layout import Mail

# In each of our Message-IDs, and so in replies to our mail and bounces of it.
MESSAGE_ID_MARK = ".unlucky7s@"

_NO_SUCH_MAILBOX = re.compile(
    r"\b5\.1\.(?:1|6|10)\b|user unknown|unknown (?:user|recipient)"
    r"|no such (?:user|mailbox|recipient)|(?:account|mailbox|user) .{0,40}does not exist"
)
# Many servers wait for the recipient before they turn the site itself away.
_OUR_OWN_TROUBLE = re.compile(r"\b(?:relay(?:ing)?|auth\w*|sender)\b(?! recipient table)")
# Gmail's daily limit comes as a 550, yet passes.
_OVER_QUOTA = re.compile(r"\b5\.4\.5\b")


def new_message_id() -> str:
    """Unguessable, because a bounce that quotes it stops the reader's mail."""
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return f"<{secrets.token_hex(16)}{MESSAGE_ID_MARK}{punycode(domain)}>"


def send(mail: Mail, message_id: str) -> None:
    connection = get_connection()
    try:
        connection.open()
        connection.send_messages([_message(mail, message_id)])
    except smtplib.SMTPRecipientsRefused as error:
        raise _refused_recipient(*next(iter(error.recipients.values()))) from error
    except smtplib.SMTPDataError as error:
        raise _refused(error.smtp_code, error.smtp_error) from error
    except smtplib.SMTPResponseException as error:
        # It is the site that was turned away, and mail should flow once the operator mends that.
        raise DeliveryError(_quote(error.smtp_code, error.smtp_error)) from error
    except OSError as error:
        raise DeliveryError(f"The mail could not be handed over: {error}") from error
    finally:
        # Trouble saying goodbye must not get an accepted mail sent again.
        with suppress(OSError):
            connection.close()


def _message(mail: Mail, message_id: str) -> EmailMultiAlternatives:
    headers = {
        "Message-ID": message_id,
        "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
    }
    if mail.in_reply_to:
        headers["In-Reply-To"] = headers["References"] = mail.in_reply_to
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


def _refused_recipient(code: int, reply: bytes) -> DeliveryError:
    quoted = _quote(code, reply)
    reason = " ".join(word for word in quoted.lower().split() if not re.search("[@/]", word))
    if _OUR_OWN_TROUBLE.search(reason):
        return DeliveryError(quoted)
    if code >= 500 and _NO_SUCH_MAILBOX.search(reason) and " 5.7." not in reason:
        return NoSuchMailboxError(quoted)
    return _refused(code, reply)


def _refused(code: int, reply: bytes | str) -> DeliveryError:
    quoted = _quote(code, reply)
    return DeliveryError(quoted, is_permanent=code >= 500 and not _OVER_QUOTA.search(quoted))


def _quote(code: int, reply: bytes | str) -> str:
    words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return f"The mail server said: {code} {words}"
