import pytest

from tests.accounts.support import use_mail_server


@pytest.fixture
def mail_server(settings, smtp_server):
    return use_mail_server(settings, smtp_server)
