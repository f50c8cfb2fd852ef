"""For tests that go through sign-up and its mail."""

import re

from games.models import Notice
from games.notifications.delivery import deliver
from tests.helpers import PASSWORD
from tests.servers import HOST, wait_until


def use_mail_server(settings, server):
    """What EMAIL_URL sets. Waiting for a mail also does the worker's sending of account mail."""
    settings.EMAIL_URL = server.url
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = HOST, server.port
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True

    def wait_for(address, number=1):
        def has_come():
            send_account_mail()
            return len(server.sent_to(address)) >= number

        wait_until(has_come, f"mail {number} to {address}", timeout=8)
        return server.sent_to(address)[number - 1]

    server.wait_for = wait_for
    return server


def send_account_mail():
    unsent = Notice.objects.filter(kind=Notice.Kind.ACCOUNT, status=Notice.Status.PENDING)
    for notice in unsent.order_by("pk"):
        deliver(notice.key)


def text_of(message):
    return message.get_body(["plain"]).get_content()


def code_in(message):
    return re.search(r"^([A-Z0-9-]{6,})\r?$", text_of(message), re.MULTILINE)[1]


def link_in(message):
    return re.search(r"http\S+", text_of(message))[0]


def sign_up(client, email="north@example.test", **fields):
    form = {"name": "North", "email": email, "password1": PASSWORD} | fields
    return client.post("/accounts/signup/", form, follow=True)


def enter_code(client, message):
    return client.post("/accounts/confirm-email/", {"code": code_in(message)}, follow=True)


def enter_login_code(client, message, **fields):
    form = {"code": code_in(message)} | fields
    return client.post("/accounts/login/code/confirm/", form, follow=True)


def is_signed_in(client):
    return "_auth_user_id" in client.session
