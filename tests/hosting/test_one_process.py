"""docs/hosting.md and docs/email.md, followed with the real Caddy, Postfix and OpenDKIM."""

import json
import re
import smtplib
import ssl
import sys

import dkim
import pytest

from tests.hosting.machine import Machine
from tests.mailboxes import CHOICES, raw_reply
from tests.servers import (
    HOST,
    Smtp,
    accepts_connections,
    find_program,
    make_certificate,
    wait_until,
)

NAME = "dominoes.example.org"
DATA = "/var/lib/unlucky7s"
TOKEN = "0123456789abcdefghijklmnopqrstuv"
CADDY_AUTHORITY = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"


class Server(Machine):
    """Stands in for systemd, and for the internet: DNS, a certificate authority and other mail."""

    def set_up(self, mailboxes):
        self.mailboxes, self.services = mailboxes, {}
        self.run(f"""
            echo {HOST} localhost {NAME} >> /etc/hosts
            ln -s {sys.prefix} /opt/unlucky7s
            mkdir -p /etc/systemd/system {DATA}
            mount -t tmpfs -o size=256m small {DATA}
            install --directory --owner opendkim /run/opendkim
            cp /usr/share/postfix/main.cf.debian /etc/postfix/main.cf
            postconf relayhost=[{HOST}]:{mailboxes.port} smtp_dns_support_level=disabled \
                smtpd_peername_lookup=no maillog_file=/var/log/postfix alias_maps=hash:/etc/aliases
            newaliases
        """)
        needing_mail = []
        for page, heading in [
            ("hosting.md", "A public site in one process"),
            ("email.md", "With your own mail server"),
        ]:
            for command in self.follow(page, heading):
                if command.startswith("systemctl "):
                    self.restart(command.split()[-1])
                elif command.startswith("unlucky7s "):
                    needing_mail.append(command)
                else:
                    self.run(command)
        self.said = "".join(self.run(command).stdout for command in needing_mail)

    def restart(self, name):
        if name in self.services:
            self.services[name].kill()
        if name == "postfix":
            self.run("/usr/lib/postfix/configure-instance.sh; postfix start")
            wait_until(lambda: accepts_connections(25), "Postfix")
        elif name == "opendkim":
            self.run(self.unit_command(name))
        elif name == "caddy":
            self.run(r"sed -i 's/^{$/{\nlocal_certs\nskip_install_trust/' /etc/caddy/Caddyfile")
            self.services[name] = self.launch(self.unit_command(name), port=443)
            wait_until(lambda: not self.curl("/healthz", check=False).returncode, "a certificate")
        else:
            self.services[name] = self.launch(self.unit_command(name), ready_text="Ctrl-C")

    def curl(self, path, options="", check=True):
        jar = "--cookie /run/cookies --cookie-jar /run/cookies"
        command = f"curl -sS --include --cacert {CADDY_AUTHORITY} {jar} {options}"
        return self.run(f"{command} https://{NAME}{path}", check=check)

    def sign_in(self):
        self.run("rm -f /run/cookies")
        password = re.search(r"with the password (\S+)", self.said)[1]
        token = re.search(r"csrftoken=(\w+)", self.curl("/accounts/login/").stdout)[1]
        form = f"login=you@example.org&password={password}&csrfmiddlewaretoken={token}"
        return self.curl("/accounts/login/", f"-H 'Origin: https://{NAME}' --data '{form}'").stdout


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    for program in ("caddy", "curl", "opendkim", "opendkim-genkey", "postfix"):
        find_program(program)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(make_certificate(tmp_path_factory.mktemp("tls") / "mail.pem", HOST))
    with (
        Server() as server,
        server.network(),
        Smtp(tls_context=tls, require_starttls=True) as mailboxes,
    ):
        server.set_up(mailboxes)
        yield server


def test_the_operator_signs_in_over_https(server):
    assert server.mailboxes.wait_for("you@example.org")
    plain = server.run(f"curl -sS --include http://{NAME}/rules/").stdout
    assert f"Location: https://{NAME}/rules/" in plain
    assert re.search(r"set-cookie: sessionid=.*; Secure", server.sign_in())
    admin = server.curl("/admin/").stdout
    assert admin.startswith("HTTP/2 200")
    assert "strict-transport-security: max-age" in admin


def test_caddy_logs_no_token_while_the_site_is_down(server):
    server.services["unlucky7s"].kill()
    wait_until(lambda: not accepts_connections(8000), "the site to stop")
    answer = server.curl(f"/move/{TOKEN}/", f"--referer https://{NAME}/move/{TOKEN}/").stdout
    server.restart("unlucky7s")
    assert answer.startswith("HTTP/2 502")
    assert '"status":502' in server.services["caddy"].output
    assert TOKEN not in server.services["caddy"].output


def test_a_game_by_reply_with_tls_and_dkim(server):
    published = "".join(re.findall(r'"(.*?)"', server.run("cat /etc/dkimkeys/mail.txt").stdout))
    records = {f"mail._domainkey.{NAME}.".encode(): published.encode()}
    (game,) = json.loads(server.run("unlucky7s demo --json --bots 3 --rounds 1").stdout)
    player = game["players"][0]["email"]
    for number in range(1, 20):
        mail = server.mailboxes.wait_for(player, number)
        signature = dkim.DKIM(mail.raw)
        assert signature.verify(dnsfunc=lambda name, timeout: records[name])
        assert {b"list-unsubscribe", b"list-unsubscribe-post"} <= set(signature.include_headers)
        if mail["Subject"].startswith("Game over"):
            break
        text = mail.get_body(["plain"]).get_content()
        label, choices = CHOICES.search(text).groups()
        typed = choices[-3:] if label == "You can play" else f"pass {choices[:11]}"
        with smtplib.SMTP(HOST, 25, "mail.example.test") as postfix:
            postfix.starttls()
            postfix.sendmail(player, mail["Reply-To"], raw_reply(player, mail["Reply-To"], typed))
    record = server.run(f"unlucky7s export {game['id']}").stdout
    assert len(json.loads(record)["rounds"]) == 1
    assert "status=bounced" not in server.run("cat /var/log/postfix").stdout


def test_a_full_disk_is_named_and_the_site_recovers(server):
    words = f"The disk that holds {DATA} is full"
    server.restart("unlucky7s")
    site = server.services["unlucky7s"]
    server.run(f"cat /dev/zero > {DATA}/filler", check=False)
    try:
        wait_until(lambda: server.sign_in().startswith("HTTP/2 500"), "a write to fail")
        assert '"disk": "is full"' in server.curl("/healthz").stdout
        assert words in server.run("unlucky7s serve --port 0", check=False).stderr
    finally:
        server.run(f"rm {DATA}/filler")
    assert words in site.output
    assert "Traceback" not in site.output
    assert server.sign_in().startswith("HTTP/2 302")
