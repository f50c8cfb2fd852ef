"""Searching in a child process, where it can't hold the web server's interpreter lock.

The child is this module, run as a program. It loads no Django, yields the CPU to pages, and
ends when its input does, which is also how it learns that the server has died.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, ParamSpec, TypeVar, cast

logger = logging.getLogger(__name__)

NICENESS = 10
STUCK_SECONDS = 60

P = ParamSpec("P")
T = TypeVar("T")

_thread = threading.local()


class ChildError(RuntimeError):
    """The job failed in the child, or two children in a row died of it."""


class Child:
    """Starts with its first job, and again after it dies."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def run(self, job: bytes) -> Any:
        for _ in range(2):
            try:
                failure, result = self._ask(job)
            except (OSError, EOFError, pickle.UnpicklingError):
                logger.warning("The thinking process is gone, so another will be started")
                self.close()
                continue
            if failure:
                raise ChildError(failure)
            return result
        raise ChildError("the thinking process died twice")

    def close(self) -> None:
        if process := self.process:
            self.process = None
            # Leaving the block closes its pipes, and reaps it.
            with suppress(OSError), process:
                process.kill()

    def _ask(self, job: bytes) -> Any:
        process = self.process = self.process or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(STUCK_SECONDS, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(job)
            process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            watchdog.cancel()


@contextmanager
def using(child: Child) -> Iterator[None]:
    """Within this, the thread's calls of `aside` go to `child`, which is for one thread alone."""
    _thread.child = child
    try:
        yield
    finally:
        _thread.child = None


def aside(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a pure, module-level function: in this thread's child if it has one, or else here."""
    if child := getattr(_thread, "child", None):
        return cast(T, child.run(pickle.dumps((function, args, kwargs))))
    return function(*args, **kwargs)


def _serve() -> None:
    # Ctrl-C reaches the whole group, and is the server's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                answer = "", function(*args, **kwargs)
            except Exception:
                answer = traceback.format_exc(), None
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    # A usual exit would try the broken pipe again, and complain.
    os._exit(0)


if __name__ == "__main__":
    _serve()
