"""Writes keys, backups and saved mail. The settings use this, so it imports nothing from Django."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def new_private_file(path: Path, *, replace: bool) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that appears whole or not at all."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        if replace:
            draft.replace(path)
        else:
            path.hardlink_to(draft)
    finally:
        draft.unlink(missing_ok=True)


def write_private(path: Path, content: bytes) -> None:
    with new_private_file(path, replace=True) as file:
        file.write(content)
