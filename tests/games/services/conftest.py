from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.models import Heartbeat
from games.sweep import sweep
from tests.helpers import run_computers


class Clock:
    start = datetime(2030, 1, 7, 12, tzinfo=UTC)

    def __init__(self, time_machine):
        self._time_machine = time_machine
        self.set(self.start)

    def set(self, moment):
        """Jump there with the site up all the while, but nothing swept yet."""
        self._time_machine.move_to(moment, tick=False)
        Heartbeat.objects.update_or_create(pk=1, defaults={"swept_at": moment})

    def run(self, **duration):
        self.set(timezone.now() + timedelta(**duration))
        sweep()
        run_computers()

    def run_after_outage(self, **duration):
        self._time_machine.shift(timedelta(**duration))
        sweep()
        run_computers()

    def miss_a_turn(self):
        self.run(hours=36)
        self.run(hours=12)


@pytest.fixture
def clock(db, time_machine, quick_computers):
    return Clock(time_machine)
