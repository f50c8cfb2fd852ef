import pytest

from tests.games.services.conftest import clock  # noqa: F401
from tests.mailboxes import REPLY_ADDRESS


@pytest.fixture(autouse=True)
def _takes_replies(settings):
    settings.REPLY_ADDRESS = REPLY_ADDRESS
