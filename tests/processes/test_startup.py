import email
import re
import socket
import subprocess
import sys
from functools import partial
from urllib.parse import urlencode

import pytest
import requests
from aiosmtpd.smtp import AuthResult

from games.engine.scoring import STANDARD_ENDING
from games.records import Record, write_record
from tests.benchmarks.rig.stack import granian
from tests.helpers import random_round
from tests.servers import HOST, Site, Smtp, wait_until


def test_serve_needs_no_settings(make_site):
    site = make_site(SITE_URL="", DATABASE_URL="", EMAIL_URL="")
    server = site.serve()
    assert f"is at {site.url}\n" in server.output
    assert str(site.folder / "mail") in server.output

    (game,) = site.demo()
    assert game["url"].startswith(site.url)
    saved = wait_until(lambda: list(site.folder.glob("mail/*.eml")), "saved mail")
    assert email.message_from_bytes(saved[0].read_bytes())["From"].endswith("@localhost>")
    wait_until(lambda: re.search(r"^Pass 3 of: \d-\d", server.output, re.MULTILINE), "printed mail")
    assert game["url"] in server.output
    assert requests.get(f"{site.url}/healthz").json()["status"] == "ok"

    server.popen.terminate()
    assert server.popen.wait(30) == 0
    assert "Traceback" not in server.output


def test_behind_an_https_proxy(make_site):
    site = make_site(SITE_URL="https://dominoes.example.test")
    site.serve()
    page, host = f"{site.url}/accounts/login/", {"Host": "dominoes.example.test"}
    plain = requests.get(page, headers=host, allow_redirects=False)
    assert plain.headers["Location"] == "https://dominoes.example.test/accounts/login/"
    proxied = requests.get(
        page, headers={**host, "X-Forwarded-Proto": "https"}, allow_redirects=False
    )
    assert proxied.status_code == 200
    assert "Secure" in proxied.headers["Set-Cookie"]
    assert "max-age" in proxied.headers["Strict-Transport-Security"]


@pytest.mark.parametrize(
    "start", [Site.serve, partial(granian, workers=1)], ids=["serve", "granian"]
)
def test_a_chunked_post_arrives_whole(make_site, start):
    site = make_site()
    (player, *_) = site.demo("--bots", 3)[0]["players"]
    start(site)
    browser, page = requests.Session(), f"{site.url}/accounts/login/"
    token = browser.get(page).cookies["csrftoken"]
    form = {"login": player["email"], "password": player["password"], "csrfmiddlewaretoken": token}

    def post_in_chunks(body):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        chunks = iter([body[:50].encode(), body[50:].encode()])
        return browser.post(page, chunks, headers=headers, allow_redirects=False)

    assert post_in_chunks(urlencode(form | {"more": "x" * 200_000})).status_code == 413
    assert "sessionid" in post_in_chunks(urlencode(form)).cookies


def test_a_damaged_database_is_named(make_site):
    site = make_site()
    (site.folder / "unlucky7s.sqlite3").write_text("not a database" * 100)
    done = site.run("serve", "--port", 0, check=False)
    assert done.stderr == "CommandError: Can't open the database: file is not a database\n"


def test_a_port_in_use_is_named(make_site):
    site = make_site()
    with socket.create_server((HOST, site.port)):
        done = site.run("serve", "--port", site.port, check=False)
    assert done.returncode == 1
    assert re.fullmatch(rf".*port {site.port}: Address already in use.*--port.\n", done.stderr)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("unlucky7s serve", 1),
        ("unlucky7s receive-mail", 75),
        ("unlucky7s.wsgi", 1),
        ("celery -A unlucky7s worker", 1),
    ],
)
def test_a_wrong_setting_stops_the_start_in_one_line(make_site, command, status):
    environment = make_site(EMAIL_URL="mail.example.test").environment
    done = subprocess.run(
        [sys.executable, "-m", *command.split()], env=environment, capture_output=True, text=True
    )
    assert done.returncode == status
    assert re.fullmatch(r"Unlucky 7s can't start: EMAIL_URL must start with .*\n", done.stderr)


def test_verify_and_advise_need_no_data_folder(make_site, tmp_path):
    record = write_record(Record(tuple("NESW"), STANDARD_ENDING, (random_round(plays=0),)))
    path = tmp_path / "record.json"
    path.write_text(record)
    site = make_site(UNLUCKY7S_DATA=str(path / "impossible"))
    assert site.run("verify", path).stdout == f"{path}: ok 0 0 0 0\n"
    assert site.run("advise", stdin=record + "\n").stdout == "6-0\n"
    assert "UNLUCKY7S_DATA must name a folder" in site.run("serve", check=False).stderr


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_mail_signs_in_with_a_percent_encoded_password(make_site):
    def authenticator(server, session, envelope, mechanism, login):
        return AuthResult(success=login == (b"me@example.test", b"a/b+c"), handled=False)

    with Smtp(authenticator=authenticator, auth_require_tls=False) as smtp:
        url = smtp.url.replace("//", "//me%40example.test:a%2Fb+c@")
        make_site(EMAIL_URL=url).run("sendtestemail", "north@example.test")
        assert smtp.sent_to("north@example.test")
