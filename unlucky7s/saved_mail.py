"""Where mail goes when there is no mail server."""

import secrets
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from games.private_files import write_private


class EmailBackend(BaseEmailBackend):
    """Saves each message as an .eml file, and prints its plain part."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        settings.SAVED_MAIL_DIR.mkdir(exist_ok=True, mode=0o700)
        for message in email_messages:
            name = f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.eml"
            path = settings.SAVED_MAIL_DIR / name
            write_private(path, message.message().as_bytes())
            print(
                f"\n----- Mail saved as {path}\nTo: {', '.join(message.to)}\n"
                f"Subject: {message.subject}\n\n{message.body}\n-----",
                flush=True,
            )
        return len(email_messages)
