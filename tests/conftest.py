import pytest
from django.core.cache import cache
from hypothesis import settings as hypothesis_settings

from games.bots.careful import careful_move
from tests.pseudo import pseudo_language  # noqa: F401

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def quick_computers(monkeypatch):
    """Computer players that don't search, for tests that are about something else."""
    monkeypatch.setattr(
        "games.services.computers.choose_move", lambda view, level, seed: careful_move(view)
    )
