import os
import signal
import subprocess
import sys

import pytest

from games.bots import aside as module
from games.bots.aside import NICENESS, Child, ChildError, aside, using
from games.bots.search import search_move
from tests.games.bots.rounds import random_states, view_of


@pytest.fixture
def child():
    with using(child := Child()):
        yield child
    child.close()


def test_a_child_finds_the_same_move_at_low_priority_without_django(child):
    view = view_of(random_states(4, seed=1)[0])

    assert aside(search_move, view, 7, work=5000) == search_move(view, 7, 5000)
    assert aside(os.getpid) == child.process.pid
    assert aside(os.nice, 0) == min(19, os.nice(0) + NICENESS)
    assert not aside(eval, "'django' in __import__('sys').modules")


def test_without_a_child_the_call_is_made_here():
    assert aside(os.getpid) == os.getpid()


@pytest.mark.parametrize("harm", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "stuck"])
def test_a_child_that_fails_is_replaced_and_the_job_is_done(child, harm, monkeypatch):
    first = aside(os.getpid)
    os.kill(first, harm)
    limits = iter([0.1, 60])
    timer = module.threading.Timer
    monkeypatch.setattr(module.threading, "Timer", lambda _, kill: timer(next(limits), kill))

    assert aside(os.getpid) not in (first, os.getpid())


@pytest.mark.parametrize(("job", "cause"), [((int, "x"), "ValueError"), ((os._exit, 1), "twice")])
def test_a_job_that_fails_says_why_and_the_next_is_done(child, job, cause):
    with pytest.raises(ChildError, match=cause):
        aside(*job)

    assert aside(int, "7") == 7


def test_the_child_ends_when_its_parent_is_killed(pytestconfig):
    code = (
        "import os; from games.bots.aside import *\n"
        "with using(Child()): aside(os.getpid); os.kill(os.getpid(), 9)"
    )
    # The child shares the parent's standard error, so this returns only when both have ended.
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=pytestconfig.rootpath, capture_output=True, timeout=60
    )

    assert (done.returncode, done.stderr) == (-9, b"")
