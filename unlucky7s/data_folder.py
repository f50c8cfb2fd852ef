"""The data folder, and the small files that the site keeps in it."""

import errno
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from games.private_files import new_private_file
from unlucky7s import environment

SECRET_KEY_FILE = "secret-key"
ADDRESS_FILE = "address"
SQLITE_FILE = "unlucky7s.sqlite3"
MAIL_FOLDER = "mail"
# A write can fail with a little room still left.
FULL_BELOW_BYTES = 2**20


def locate() -> Path:
    chosen = environment.text("UNLUCKY7S_DATA") or platformdirs.user_data_dir("unlucky7s")
    return Path(chosen).expanduser().absolute()


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < FULL_BELOW_BYTES


def full_disk_words(folder: Path) -> str:
    return f"The disk that holds {folder} is full, so nothing can be saved. Make room on it."


def secret_key(folder: Path) -> str:
    path = folder / SECRET_KEY_FILE
    try:
        if not path.exists():
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            # The first of several processes that start together gives them all its key.
            with suppress(FileExistsError), new_private_file(path, replace=False) as file:
                file.write(secrets.token_urlsafe(50).encode())
        key = path.read_text().strip()
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise ImproperlyConfigured(full_disk_words(folder)) from error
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
