"""Each connection that the site makes over TLS needs a trusted certificate for the right host."""

import ssl

import pytest

from games.inbound.imap import fetch_mail
from tests.mailboxes import REPLY_ADDRESS, Dovecot
from tests.servers import HOST, Redis, Smtp, make_certificate, wait_until

pytestmark = pytest.mark.parametrize(
    ("host", "is_trusted", "complaint"),
    [(HOST, True, ""), (HOST, False, "self-signed"), ("other.example.test", True, "mismatch")],
    ids=["good", "untrusted", "another host's"],
)


@pytest.fixture
def certificate(tmp_path, monkeypatch, host, is_trusted):
    path = make_certificate(tmp_path / "server.pem", host)
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(path))
    return path


def test_redis(make_site, certificate, complaint):
    with Redis(certificate) as server:
        site = make_site(REDIS_URL=server.url)
        worker = site.launch("celery", "-A", "unlucky7s", "worker", "--concurrency=1")
        wait_until(lambda: "ready." in worker.output or "Cannot connect" in worker.output)
        assert ("ready." in worker.output) == (not complaint)
        assert complaint in worker.output


def test_smtp(make_site, certificate, complaint):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    with Smtp(tls_context=tls, require_starttls=True) as server:
        site = make_site(EMAIL_URL=server.url.replace("smtp:", "smtp+tls:"))
        done = site.run("sendtestemail", "north@example.test", check=False)
    assert bool(server.messages) == (not complaint)
    assert complaint in done.stderr


def test_imap(db, settings, caplog, certificate, complaint):
    with Dovecot(certificate) as server:
        settings.REPLY_ADDRESS = REPLY_ADDRESS
        settings.IMAP_URL = server.url.replace("imap:", "imap+tls:")
        server.add(b"From: friend@example.test\r\n\r\nLunch?")
        fetch_mail()
        assert server.count("FLAGGED") == (not complaint)
    assert complaint in caplog.text
