"""The Celery app. The database is the schedule, so a lost message only ever delays work."""

import ssl
import sys
import threading
from importlib import import_module
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections
from kombu import Queue

from unlucky7s import data_folder
from unlucky7s.startup import load_settings

QUEUES = ("celery", "mail", "bots")
SWEEP_SECONDS = 5


def every(seconds: int, task: str) -> dict[str, Any]:
    # Expiry keeps copies from piling up while the workers are away.
    return {"task": task, "schedule": seconds, "options": {"expires": 2 * seconds}}


def schedule() -> dict[str, Any]:
    return {"sweep": every(SWEEP_SECONDS, "games.sweep")}


load_settings()
app = Celery("unlucky7s")
# Celery's current app is per thread; this makes it ours in all of them.
app.set_default()
app.autodiscover_tasks(["games"])
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    # Left alone, Celery takes any certificate from a rediss:// server.
    broker_use_ssl=settings.REDIS_URL.startswith("rediss:")
    and {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True},
    # A move must not wait on Redis: publishing is tried once, briefly.
    task_publish_retry=False,
    broker_transport_options={
        "max_retries": 0,
        "socket_timeout": settings.REDIS_TIMEOUT,
        "socket_connect_timeout": settings.REDIS_TIMEOUT,
        # The sweep repeats lost work, so Redis needn't track what a worker holds. When it does,
        # an outage can make the worker exit, or use up its slots so that it takes no more tasks.
        "ack_emulation": False,
    },
    # Workers and beat, though, reconnect for ever.
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    task_ignore_result=True,
    task_time_limit=300,
    # A worker takes from its queues in turn and one task at a time,
    # so mail and the sweep never line up behind computer players.
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_routes={
        "games.think": {"queue": "bots"},
        "games.deliver": {"queue": "mail"},
        "games.fetch_mail": {"queue": "mail"},
    },
    worker_prefetch_multiplier=1,
    # As many as `leases.SENDERS`, which shares them out between slow destinations.
    worker_concurrency=8,
    worker_redirect_stdouts=False,
    # Left alone, Celery opens a new database connection for each task.
    CELERY_DB_REUSE_MAX=1000,
    beat_schedule=schedule(),
    # Kept in memory: there is no file to corrupt, or for two beats to fight over.
    beat_scheduler="celery.beat:Scheduler",
)


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Having a receiver stops Celery from replacing the handler that hides secrets."""


@signals.celeryd_init.connect
@signals.beat_init.connect
def require_redis(**_: Any) -> None:
    if not settings.REDIS_URL:
        sys.exit("Celery needs REDIS_URL. Without it, `unlucky7s serve` does the background work.")


@signals.beat_init.connect
def watch_mailbox(**_: Any) -> None:
    """Beat is the one process that a site has exactly one of."""
    # Not imported above: this module loads before Django's models can.
    import_module("games.tasks").start_watching_mailbox(threading.Event())


@signals.task_prerun.connect
def prepare_for_task(task: Any, **_: Any) -> None:
    if not task.request.is_eager:
        close_old_connections()
    # A worker may have started before `serve` chose its port.
    if not settings.SITE_URL_IS_SET:
        settings.SITE_URL = data_folder.served_address(settings.DATA_DIR)
