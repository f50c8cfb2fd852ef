"""The key with which this site identifies itself to push services (RFC 8292)."""

from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from games.private_files import new_private_file

KEY_FILE = "vapid.pem"


def public_key() -> str:
    """As a browser wants it, for `applicationServerKey`."""
    point = _key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return str(b64urlencode(point))


def authorization(endpoint: str, expires: int) -> dict[str, str]:
    service = urlsplit(endpoint)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "exp": expires,
        "sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}",
    }
    return dict(_key().sign(claims))


def _key() -> Vapid:
    path = settings.DATA_DIR / KEY_FILE
    if not path.exists():
        _create(path)
    return Vapid.from_pem(path.read_bytes())


def _create(path: Path) -> None:
    key = Vapid()
    key.generate_keys()
    # The first of several processes gives them all its key.
    with suppress(FileExistsError), new_private_file(path, replace=False) as file:
        file.write(key.private_pem())
