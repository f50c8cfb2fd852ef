"""The key with which this site identifies itself to push services (RFC 8292)."""

from contextlib import suppress
from datetime import timedelta
from email.utils import parseaddr
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from games.private_files import new_private_file

KEY_FILE = "vapid.pem"
# Apple asks that a token be renewed no more than once an hour, and none may last over a day.
REUSE_TOKEN_FOR = timedelta(hours=6)
TOKEN_LASTS = timedelta(hours=12)


def public_key() -> str:
    """As a browser wants it, for `applicationServerKey`."""
    point = _key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return str(b64urlencode(point))


def current_authorization(endpoint: str) -> dict[str, str]:
    """One token for each push service, which all workers share."""
    expires = int((timezone.now() + TOKEN_LASTS).timestamp())
    token = cache.get_or_set(
        f"vapid:{public_key()}:{urlsplit(endpoint).netloc}",
        lambda: authorization(endpoint, expires),
        REUSE_TOKEN_FOR.total_seconds(),
    )
    return dict(token or {})


def authorization(endpoint: str, expires: int) -> dict[str, str]:
    service = urlsplit(endpoint)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "exp": expires,
        "sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}",
    }
    return dict(_key().sign(claims))


def make_key() -> None:
    """Unless there is one. A web server calls this as it starts, so that no page has to."""
    if not (path := settings.DATA_DIR / KEY_FILE).exists():
        key = Vapid()
        key.generate_keys()
        # The first of several processes gives them all its key.
        with suppress(FileExistsError), new_private_file(path, replace=False) as file:
            file.write(key.private_pem())


def _key() -> Vapid:
    make_key()
    return Vapid.from_pem((settings.DATA_DIR / KEY_FILE).read_bytes())
