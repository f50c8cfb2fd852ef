"""The data folder, and the small files that the site keeps in it."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from unlucky7s import environment

SECRET_KEY_FILE = "secret-key"
ADDRESS_FILE = "address"
SQLITE_FILE = "unlucky7s.sqlite3"
MAIL_FOLDER = "mail"


def locate() -> Path:
    chosen = environment.text("UNLUCKY7S_DATA") or platformdirs.user_data_dir("unlucky7s")
    return Path(chosen).expanduser().absolute()


@contextmanager
def _draft(beside: Path, content: bytes) -> Iterator[Path]:
    """A complete private file, ready to be given its real name in one step."""
    handle, name = tempfile.mkstemp(dir=beside.parent, prefix=".")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def write_private(path: Path, content: bytes) -> None:
    """Readers see the old file or the new one, never a part."""
    with _draft(path, content) as draft:
        draft.replace(path)


def secret_key(folder: Path) -> str:
    path = folder / SECRET_KEY_FILE
    try:
        if not path.exists():
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            fresh = secrets.token_urlsafe(50).encode()
            # Linking never overwrites, so processes that start together agree on one key.
            with _draft(path, fresh) as draft, suppress(FileExistsError):
                os.link(draft, path)
        key = path.read_text().strip()
    except OSError as error:
        environment.refuse(
            "UNLUCKY7S_DATA",
            f"must name a folder that this user can write to. {folder}: {error.strerror}.",
        )
    if not key:
        environment.refuse(str(path), "is empty. Restore it, or delete it to get a new key.")
    return key


def served_address(folder: Path) -> str:
    """Where `serve` last listened, which stands in for SITE_URL."""
    try:
        return (folder / ADDRESS_FILE).read_text().strip()
    except OSError:
        return "http://127.0.0.1:8000"
