"""The background jobs, as Celery tasks and as the built-in worker's threads."""

import threading
from collections.abc import Callable

from celery import shared_task
from django.conf import settings
from django.db import connection

from games.bots.aside import Child, using
from games.inbound.imap import Watch, fetch_mail
from games.notifications.delivery import deliver
from games.notifications.vapid import make_key
from games.services.leases import SENDERS
from games.services.thinking import think_next
from games.services.uptime import HEARTBEAT_GAP, note_web_server
from games.services.wake import Task, waker
from games.sweep import sweep
from games.worker import Lane, repeat

SWEEP_SECONDS = 1
MAILBOX_PAUSE_SECONDS = 0.05

deliver_task = shared_task(name=Task.DELIVER.value)(deliver)
sweep_task = shared_task(name=Task.SWEEP.value)(sweep)
fetch_mail_task = shared_task(name=Task.FETCH_MAIL.value)(fetch_mail)


@shared_task(name=Task.THINK.value)
def think_task(seat_id: int) -> None:
    """There is a message for each seat that is due, but it buys the most urgent one's move."""
    think_next()


def prepare_web_server() -> None:
    make_key()
    if settings.REDIS_URL:
        start_web_heartbeat()


def start_web_heartbeat() -> None:
    """Tells Celery's sweep that players can reach the site, however few of them are on it."""

    def beat() -> None:
        note_web_server()
        connection.close()

    repeat("web heartbeat", beat, HEARTBEAT_GAP.total_seconds(), threading.Event())


def start_watching_mailbox(stopping: threading.Event) -> list[threading.Thread]:
    """A thread and not a task, since it keeps one connection open for the whole site."""
    if not settings.IMAP_URL:
        return []
    return [repeat(Task.FETCH_MAIL, Watch(stopping).step, MAILBOX_PAUSE_SECONDS, stopping)]


def start_built_in_worker() -> Callable[[], None]:
    """Returns a function that stops it again."""
    stopping = threading.Event()
    mail, quick, deep = (Lane(name, stopping) for name in (Task.DELIVER, "quick moves", Task.THINK))
    child = Child()

    def dispatch(task: Task, row: int | str) -> None:
        if task == Task.THINK:
            quick.add(task)
            deep.add(task)
        else:
            mail.add(row)

    def think_quickly(task: Task) -> None:
        if think_next(quick_only=True):
            quick.add(task)

    def think_deeply(task: Task) -> None:
        with using(child):
            if think_next():
                deep.add(task)

    waker.built_in_worker = dispatch
    threads = [
        *(mail.serve(deliver) for _ in range(SENDERS)),
        quick.serve(think_quickly),
        deep.serve(think_deeply),
        repeat(Task.SWEEP, sweep, SWEEP_SECONDS, stopping),
        *start_watching_mailbox(stopping),
    ]

    def stop() -> None:
        stopping.set()
        for thread in threads:
            thread.join()
        child.close()
        waker.built_in_worker = None

    return stop
