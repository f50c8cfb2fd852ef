"""Tells a worker that there is work. Only a hint: the sweep finds whatever this loses."""

import logging
import time
from collections.abc import Callable
from enum import StrEnum
from functools import partial

from celery import current_app
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

BROKER_REST_SECONDS = 10
# The sweep sends again what is still due, so old copies would only lengthen the queue.
MESSAGE_LIFE_SECONDS = 60


class Task(StrEnum):
    DELIVER = "games.deliver"
    THINK = "games.think"
    SWEEP = "games.sweep"
    FETCH_MAIL = "games.fetch_mail"


Dispatch = Callable[[Task, int | str], None]


class Waker:
    def __init__(self) -> None:
        self.built_in_worker: Dispatch | None = None
        self._broker_rests_until = 0.0

    def send(self, task: Task, row: int | str) -> None:
        if self.built_in_worker:
            self.built_in_worker(task, row)
        elif settings.REDIS_URL and time.monotonic() >= self._broker_rests_until:
            try:
                current_app.send_task(task.value, [row], expires=MESSAGE_LIFE_SECONDS)
            except Exception as error:
                # Each failed try costs a timeout, which players shouldn't pay on every move.
                self._broker_rests_until = time.monotonic() + BROKER_REST_SECONDS
                logger.warning("Redis is out of reach, so work waits for the sweep: %s", error)


waker = Waker()


def wake(task: Task, row: int | str) -> None:
    """Run `task` on a notice's key or a seat's id, once the current transaction commits."""
    transaction.on_commit(partial(waker.send, task, row))
