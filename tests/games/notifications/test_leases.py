"""A slow destination delays only itself. Each is kept waiting until the others are through."""

import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Notice
from games.notifications.delivery import deliver
from games.services import leases
from games.services.outbox import enqueue
from games.sweep import BATCH
from games.tasks import start_built_in_worker
from tests.games.notifications.test_push import Device
from tests.games.notifications.test_webhooks import DISCORD, after_a_move
from tests.helpers import make_user
from tests.servers import wait_until

threaded = pytest.mark.django_db(transaction=True)


def notify(user, count=1, channel="mail"):
    keys = [f"{channel}:{user.pk}:{number}" for number in range(count)]
    enqueue([Notice(key=key, kind="test", channel=channel, user=user) for key in keys])
    return keys


@pytest.fixture
def worker(transactional_db, server, service):
    stop = start_built_in_worker()
    yield
    server.hangs_for.clear()
    service.goes_on.set()
    stop()


def test_one_address_that_hangs_holds_one_sender(worker, server):
    slow, other = make_user(), make_user()
    server.hangs_for.add(slow.email)
    notify(slow, leases.SENDERS + 2)
    wait_until(lambda: server.stalled)
    notify(other, 3)
    server.wait_for(other.email, 3)
    assert server.stalled == [slow.email]
    server.hangs_for.clear()
    wait_until(lambda: not Notice.objects.filter(status="pending").exists())
    assert len(server.sent_to(slow.email)) == leases.SENDERS + 2


def test_slow_push_and_chat_services_leave_room_for_mail(worker, server, service):
    service.hangs_for.add(DISCORD)
    for _ in range(leases.SENDERS):
        user = make_user()
        service.hangs_for.add(Device().subscribe(user).endpoint)
        notify(user, channel="push")
    for _ in range(4):
        after_a_move(DISCORD)
    wait_until(lambda: len(service.posts) >= 5)
    notify(other := make_user())
    server.wait_for(other.email)
    assert not Notice.objects.exclude(channel="mail").filter(attempts__gt=0).exists()


def test_one_slow_device_holds_up_no_other_push(worker, service):
    slow, other = make_user(), make_user()
    service.hangs_for.add(Device().subscribe(slow).endpoint)
    Device().subscribe(other)
    notify(slow, leases.SENDERS, "push")
    wait_until(lambda: service.posts)
    notify(other, channel="push")
    wait_until(Notice.objects.filter(user=other, status="sent").exists)
    assert len(service.posts) == 2


def test_a_backlog_for_one_reader_hides_nobody_from_the_sweep(db):
    notify(make_user(), BATCH + 1)
    (key,) = notify(make_user())
    assert key in leases.due_keys(timezone.now(), BATCH)


def test_a_dead_workers_lease_blocks_its_address_only_until_it_runs_out(clock):
    first, second = notify(make_user(), 2)
    assert leases.lease(first)
    assert not leases.lease(second)
    clock.run(seconds=leases.LEASE.seconds)
    assert leases.lease(second)


@threaded
def test_sending_may_take_longer_than_a_lease(server, monkeypatch, time_machine):
    def work():
        deliver(key)
        connection.close()

    monkeypatch.setattr(leases, "RENEW_SECONDS", 0.01)
    time_machine.move_to(timezone.now())
    user = make_user()
    (key,) = notify(user)
    server.hangs = True
    sender = threading.Thread(target=work)
    sender.start()
    wait_until(lambda: server.stalled)
    for _ in range(3):
        time_machine.shift(timedelta(seconds=60))
        wait_until(lambda: Notice.objects.get().due_at > timezone.now() + timedelta(seconds=80))
        assert not leases.lease(key)
    server.hangs = False
    sender.join()
    assert (len(server.messages), Notice.objects.get().status) == (1, "sent")
