"""The worker for a site without Redis: threads that run what the Celery tasks run."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from django.db import close_old_connections, connection

logger = logging.getLogger(__name__)


class Lane:
    """One kind of work on threads of its own, so that it never holds up another kind."""

    def __init__(self, name: str, stop: threading.Event) -> None:
        self._name = name
        self._stop = stop
        self._waiting: dict[int | str, None] = {}
        self._changed = threading.Condition()

    def add(self, row: int | str) -> None:
        """A row that is already waiting keeps its place, so a slow lane can't pile up."""
        with self._changed:
            self._waiting[row] = None
            self._changed.notify()

    def serve(self, job: Callable[[Any], object]) -> threading.Thread:
        """Starts one more thread."""

        def next_row() -> None:
            with self._changed:
                if not self._changed.wait_for(lambda: self._waiting, timeout=1):
                    return
                row = next(iter(self._waiting))
                del self._waiting[row]
            job(row)

        return repeat(self._name, next_row, 0, self._stop)


def repeat(
    name: str, job: Callable[[], object], pause_seconds: float, stop: threading.Event
) -> threading.Thread:
    def run() -> None:
        while not stop.is_set():
            try:
                close_old_connections()
                job()
            except Exception:
                logger.exception("%s failed", name)
            stop.wait(pause_seconds)
        connection.close()

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
