"""For tests of guests, who know the site only by its mail."""

import re

import pytest

from games.services import invitations
from tests.mailboxes import REPLY_ADDRESS, new_mail

GUEST = "south.pole@example.test"


@pytest.fixture(autouse=True)
def site_with_mail(settings):
    """What EMAIL_URL sets, with the mail kept in memory."""
    settings.EMAIL_URL, settings.REPLY_ADDRESS = "smtp://127.0.0.1:1", REPLY_ADDRESS
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True


def mail_to(address=GUEST):
    (message,) = (each for each in new_mail() if each.to == [address])
    return message


def invite(game, host, guest=GUEST):
    """Returns the invitation's mail."""
    new_mail()
    invitations.invite(game.pk, host, guest)
    (message,) = new_mail()
    return message


def path_in(message, start="/join/"):
    return re.search(rf"http://[^/\s]+({start}\S*)", message.body)[1]


def type_code(client, page, address=GUEST):
    """Answers `page`, which asks for the code that was last mailed."""
    mails = " ".join(each.body for each in new_mail() if each.to == [address])
    code = re.findall(r"\b[A-Z]{4}-[A-Z]{4}\b", mails)[-1]
    return client.post(page.wsgi_request.get_full_path(), {"code": code}, follow=True)


def sign_in_by_code(client, address=GUEST, onward=""):
    page = client.post("/accounts/login/", {"login": address, "next": onward}, follow=True)
    return type_code(client, page, address)
