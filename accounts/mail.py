"""A mail about an account, as facts that can wait in an outbox."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

from accounts.onward import leading_to

# Names the last such mail that a browser asked for, so that its page can follow it.
SESSION_KEY = "account_mail"


@dataclass(frozen=True)
class AccountMail:
    """`secrets` holds its code and the paths of its links, and is of no use once it is sent.

    `language` is that of the page that asked for it.
    """

    template: str
    address: str
    secrets: dict[str, str]
    language: str = ""

    @classmethod
    def from_allauth(
        cls, template: str, address: str, context: dict[str, Any], onward: str
    ) -> "AccountMail":
        """Each link leads on to `onward`, in whatever browser it is opened."""
        urls = context | {"login_url": reverse("account_login")}
        secrets = {
            name: leading_to(urlsplit(url).path, onward)
            for name, url in urls.items()
            if name.endswith("_url")
        }
        return cls(template, address, secrets | {"code": context.get("code", "")}, get_language())

    @property
    def context(self) -> dict[str, str]:
        return {
            name: settings.SITE_URL + value if name.endswith("_url") else value
            for name, value in (self.secrets | {"site_url": "/"}).items()
        }
