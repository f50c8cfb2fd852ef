"""Reads the operator's environment variables, and refuses a wrong one in plain words."""

import os
import re
from email.utils import parseaddr
from typing import Any, NoReturn
from urllib.parse import SplitResult, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

YES = ("1", "true", "yes", "on")
NO = ("0", "false", "no", "off")
# With a plus sign and a token added, it must fit the 64 characters that mail allows.
REPLY_NAME_LENGTH = 31
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")


def refuse(name: str, problem: str) -> NoReturn:
    # The value stays out of the message, since it may hold a password.
    raise ImproperlyConfigured(f"{name} {problem}")


def text(name: str) -> str:
    """A variable's value; empty if it is unset or blank."""
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value and value not in YES + NO:
        refuse(name, "must be true or false.")
    return value in YES


def count(name: str, default: int) -> int:
    value = text(name)
    if value and not value.isdecimal():
        refuse(name, "must be a whole number, such as 1.")
    return int(value) if value else default


def url(name: str, schemes: tuple[str, ...], example: str, *, needs_host: bool = True) -> str:
    value = text(name)
    if not value:
        return ""
    try:
        parts = urlsplit(value)
        readable = parts.port != 0 and not parts.fragment and "@" not in parts.path
    except ValueError:
        readable = False
    if not readable:
        refuse(
            name,
            f"can't be read. It should look like {example}, with any / ? # or [ "
            "in a password written as %2F %3F %23 or %5B.",
        )
    if parts.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        refuse(name, f"must start with {starts}, as in {example}")
    if needs_host and not parts.hostname:
        refuse(name, f"names no host. It should look like {example}")
    return value


def site_url() -> str:
    example = "https://dominoes.example.org"
    value = url("SITE_URL", ("https", "http"), example)
    parts = urlsplit(value)
    if parts.path.strip("/") or parts.query or parts.username or " " in value:
        refuse("SITE_URL", f"must be a host name with no path, as in {example}")
    if not value:
        return ""
    # As a browser writes it in the Origin header.
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"


def redis_url() -> str:
    example = "redis://127.0.0.1:6379/0"
    value = url("REDIS_URL", ("redis", "rediss"), example)
    if not re.fullmatch(r"/?\d*", urlsplit(value).path):
        refuse("REDIS_URL", f"must end in a database number, as in {example}")
    return value


def mailbox(name: str) -> str:
    """An address, which may come with a display name."""
    value = text(name)
    address = parseaddr(value)[1]
    if value and ("\n" in value or not _ADDRESS.fullmatch(address)):
        refuse(name, "must be one email address, as in play@example.org")
    return value


def reply_address() -> str:
    address = parseaddr(mailbox("REPLY_ADDRESS"))[1]
    if len(address.partition("@")[0]) > REPLY_NAME_LENGTH:
        refuse("REPLY_ADDRESS", f"may have at most {REPLY_NAME_LENGTH} characters before the @.")
    return address


def inbound_secret() -> str:
    value = text("INBOUND_SECRET")
    if value and not re.fullmatch(r"[^:\s]+:\S+", value):
        refuse("INBOUND_SECRET", "must be two random words joined by a colon, as in USER:PASSWORD")
    return value


def postgresql() -> dict[str, Any] | None:
    example = "postgres://user:password@127.0.0.1:5432/unlucky7s"
    value = url("DATABASE_URL", ("postgres", "postgresql"), example, needs_host=False)
    if not value:
        return None
    database: dict[str, Any] = environ.Env.db_url_config(value)
    if not database.get("NAME"):
        refuse("DATABASE_URL", f"must end in the database's name, as in {example}")
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {})}
    return database


def email_url() -> str:
    return url("EMAIL_URL", tuple(SMTP_PORTS), "smtp+tls://user:password@smtp.example.org:587")


def signed_in_address(url: str) -> str:
    """An ordinary mailbox signs in by its address, and may send as no other."""
    user = unquote(urlsplit(url).username or "")
    return user if _ADDRESS.fullmatch(user) else ""


def smtp_settings(server: SplitResult) -> dict[str, Any]:
    port = server.port or SMTP_PORTS[server.scheme]
    # Providers disagree on what "smtps" means, but not on what these two ports do.
    tls_from_start = port == 465 or (port != 587 and server.scheme in ("smtps", "smtp+ssl"))
    return {
        "EMAIL_HOST": server.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(server.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(server.password or ""),
        "EMAIL_USE_SSL": tls_from_start,
        "EMAIL_USE_TLS": not tls_from_start and (port == 587 or server.scheme == "smtp+tls"),
    }
