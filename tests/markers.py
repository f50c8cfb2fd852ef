"""Sorts the tests by what they need, so that none has to be marked by hand."""

import pytest

from tests.servers import CHECKOUT

PARTS_FOLDERS = [CHECKOUT / "tests" / name for name in ("browser", "hosting", "processes")]
PARTS_FIXTURES = {"dovecot", "make_site", "postgresql_server", "redis_server"}
DATABASE_FIXTURES = {"db", "transactional_db"}


def pytest_configure(config):
    config.addinivalue_line("markers", "parts: starts a browser, a server or the site's processes")
    config.addinivalue_line("markers", "database: uses the test database")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        if fixtures & PARTS_FIXTURES or any(map(item.path.is_relative_to, PARTS_FOLDERS)):
            item.add_marker("parts")
        if fixtures & DATABASE_FIXTURES or item.get_closest_marker("django_db"):
            item.add_marker("database")
