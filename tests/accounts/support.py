"""For tests that go through sign-up and its mail."""

import re

from tests.helpers import PASSWORD
from tests.servers import HOST


def use_mail_server(settings, server):
    """What EMAIL_URL sets."""
    settings.EMAIL_URL = server.url
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = HOST, server.port
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True
    return server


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


def is_signed_in(client):
    return "_auth_user_id" in client.session
