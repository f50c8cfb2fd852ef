"""Reading the site's mail and replying as a player would, and a real mailbox for the replies."""

import grp
import html
import imaplib
import os
import pwd
import re
import shutil
import tempfile
import textwrap
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid
from pathlib import Path
from urllib.parse import quote

from django.core import mail

from games.inbound.receiving import receive
from tests.helpers import deliver_notices, rigged_round, start_game
from tests.servers import HOST, Process, Smtp, find_program, free_port

REPLY_ADDRESS = "play@example.test"
CHOICES = re.compile(r"^(You can play|Pass \d of): (.*?)\r?$", re.MULTILINE)


def new_mail(user=None):
    """Deliver what is due, and return the mail that came since the last look."""
    deliver_notices()
    fresh = [each for each in mail.outbox if user is None or each.to == [user.email]]
    mail.outbox.clear()
    return fresh


def only_mail(user=None):
    (message,) = new_mail(user)
    return message


def html_of(message):
    return message.alternatives[0].content


def links_in(message):
    found = re.findall(r"http://[^\s\"<]+", f"{message.body} {html_of(message)}")
    return sorted(set(map(html.unescape, found)))


def move_link(message):
    return re.search(r"http://\S+/move/\w+/", message.body)[0]


def raw_reply(sender, recipient, typed, quoted="", **headers):
    reply = EmailMessage()
    standard = {"From": sender, "To": recipient, "Message-ID": make_msgid(domain="example.test")}
    for name, value in (standard | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        reply[name] = value
    quote = textwrap.indent(quoted, "> ", lambda line: True)
    reply.set_content(f"{typed}\n\nOn Monday, Unlucky 7s <{REPLY_ADDRESS}> wrote:\n{quote}")
    return reply.as_bytes(policy=SMTP)


def reply_to(message, typed, **headers):
    """Returns the raw reply, once the site has received it."""
    raw = raw_reply(message.to[0], message.reply_to[0], typed, message.body, **headers)
    receive(raw)
    return raw


def game_at_a_play(**user_fields):
    """Player 2 must follow 6-0 with 6-6, 6-4 or 6-1, and nobody's play is automatic."""
    state = rigged_round(
        "6-0 9-9 9-8",
        "6-6 6-4 6-1 9-7 9-3 8-7 8-2 7-7 5-0 5-4 4-4 3-3 2-0",
        "6-5 6-2",
        "6-3",
        plays="6-0",
    )
    return start_game(state, **{"auto_play": False} | user_fields)


class Dovecot(Process):
    """One mailbox, whose password needs escaping in a URL."""

    password = "p@ss/w0rd"

    def __init__(self, certificate=None):
        program, port = find_program("dovecot"), free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="unlucky7s-dovecot-"))
        self.folder.chmod(0o755)
        # Dovecot refuses to read mail as root.
        owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        (self.folder / "home").mkdir()
        os.chown(self.folder / "home", owner.pw_uid, owner.pw_gid)
        tls = f"ssl_cert = <{certificate}\nssl_key = <{certificate}" if certificate else "ssl = no"
        settings = self.folder / "dovecot.conf"
        settings.write_text(
            f"""
            protocols = imap
            listen = {HOST}
            base_dir = {self.folder}/run
            state_dir = {self.folder}/state
            log_path = /dev/stderr
            {tls}
            auth_failure_delay = 0
            first_valid_uid = 1
            default_login_user = {owner.pw_name}
            default_internal_user = {owner.pw_name}
            default_internal_group = {grp.getgrgid(owner.pw_gid).gr_name}
            mail_location = maildir:{self.folder}/home/mail
            mail_fsync = never
            passdb {{
              driver = static
              args = password={self.password}
            }}
            userdb {{
              driver = static
              args = uid={owner.pw_uid} gid={owner.pw_gid} home={self.folder}/home
            }}
            service anvil {{
              chroot =
            }}
            service imap-login {{
              chroot =
              inet_listener imap {{
                port = {port}
              }}
              inet_listener imaps {{
                port = 0
              }}
            }}
            """
        )
        super().__init__([program, "-F", "-c", settings], port=port)
        self.url = f"imap://{quote(REPLY_ADDRESS)}:{quote(self.password, safe='')}@{HOST}:{port}"

    def __exit__(self, *_):
        super().__exit__()
        shutil.rmtree(self.folder, ignore_errors=True)

    def client(self):
        client = imaplib.IMAP4(HOST, self.port, timeout=30)
        client.login(REPLY_ADDRESS, self.password)
        client.select()
        return client

    def add(self, raw, flags=None):
        with self.client() as client:
            client.append("INBOX", flags, None, raw)

    def count(self, criteria="ALL"):
        with self.client() as client:
            return len(client.search(None, criteria)[1][0].split())


class Postmaster(Smtp):
    """A mail server that files whatever is for the reply address in a Dovecot mailbox."""

    def __init__(self, dovecot):
        super().__init__()
        self.dovecot = dovecot

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if envelope.rcpt_tos[0].startswith("play+"):
            self.dovecot.add(envelope.content)
            return "250 OK"
        return await super().handle_DATA(server, session, envelope)


def send_through(settings, server):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_URL, settings.EMAIL_HOST, settings.EMAIL_PORT = server.url, HOST, server.port
