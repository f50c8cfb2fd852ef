"""A player's data as a file, at a cost to the rest of the site that is bounded."""

from tempfile import TemporaryFile
from threading import Lock
from typing import IO

from django.core.cache import cache

from accounts.models import User
from games.selectors.personal import personal_json
from games.services import limits
from games.services.errors import LimitError
from games.voice.refusals import LobbyRefusal

_HOUR_SECONDS = 3600
_gathering = Lock()


def gather_data(user: User) -> IO[bytes]:
    """One at a time in each process. It goes by way of the disk, so a slow link holds nothing."""
    key = f"downloads:{user.pk}"
    so_far = cache.get(key, 0)
    if so_far >= limits.DOWNLOADS_AN_HOUR:
        raise LimitError(LobbyRefusal.too_many_downloads(most=limits.DOWNLOADS_AN_HOUR))
    if not _gathering.acquire(blocking=False):
        raise LimitError(LobbyRefusal.download_under_way())
    try:
        cache.set(key, so_far + 1, _HOUR_SECONDS)
        file = TemporaryFile()  # noqa: SIM115
        file.writelines(part.encode() for part in personal_json(user))
    finally:
        _gathering.release()
    file.seek(0)
    return file
