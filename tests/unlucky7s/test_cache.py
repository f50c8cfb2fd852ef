import time

import pytest

from unlucky7s import cache


@pytest.fixture
def connect(redis_server):
    options = {"OPTIONS": {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}}
    return lambda: cache.ForgivingRedisCache(redis_server.url, options)


@pytest.mark.parametrize("fault", ["kill", "freeze"])
def test_limits_are_still_counted_without_redis(connect, redis_server, fault):
    limits = connect()
    limits.set("before", 1)
    getattr(redis_server, fault)()
    assert limits.get("before") is None
    assert limits.add(fault, 1)
    assert limits.incr(fault) == 2
    assert not limits.add(fault, 1)


def test_redis_is_used_again_once_it_is_back(connect, redis_server):
    limits = connect()
    redis_server.kill()
    limits.get("anything")
    redis_server.start()
    limits.retry_at = time.monotonic()
    limits.set("shared", 7)
    assert connect().get("shared") == 7
