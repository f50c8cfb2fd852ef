"""Runs the commands in docker-compose.yml on this machine, against real servers."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting.machine import code_blocks
from tests.servers import CHECKOUT, HOST, Process, find_program, wait_until

NAME = "dominoes.example.org"


@pytest.fixture(scope="module")
def compose():
    for program in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(program[0]) and not subprocess.run([*program, "version"]).returncode:
            options = ["--env-file", os.devnull, "--profile", "*", "config", "--format", "json"]
            where = {"cwd": CHECKOUT, "env": os.environ | {"SITE_URL": f"https://{NAME}"}}
            return json.loads(subprocess.check_output([*program, *options], **where))
    pytest.skip("Docker Compose is not installed")


@pytest.fixture
def services(compose):
    return compose["services"]


def test_only_caddy_is_open_to_the_world(services):
    exposed = {
        name
        for name, service in services.items()
        if any(port.get("host_ip") != "127.0.0.1" for port in service.get("ports", ()))
    }
    assert exposed == {"caddy"}


def test_caddy_has_the_configuration_of_the_docs(compose):
    """That one is run in tests/hosting. The two differ only in where they find the site."""

    def as_caddy_reads(text):
        command = [find_program("caddy"), "adapt", "--adapter=caddyfile", "--config=/dev/stdin"]
        return json.loads(subprocess.check_output(command, input=text, text=True))

    blocks = code_blocks("hosting.md", "A public site in one process")
    (in_docs,) = (block for block in blocks if block.startswith("# /etc/caddy/Caddyfile"))
    in_docs = in_docs.replace(HOST, "web")
    assert as_caddy_reads(compose["configs"]["caddyfile"]["content"]) == as_caddy_reads(in_docs)


def test_the_services_start_pass_their_health_checks_and_send_mail(
    services, make_site, postgresql_server, redis_server, smtp_server
):
    site = make_site(
        DATABASE_URL=postgresql_server.new_database(),
        REDIS_URL=redis_server.url,
        EMAIL_URL=smtp_server.url,
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    )
    where = {"env": services["web"]["environment"] | site.environment, "cwd": site.folder}

    def here(words):
        return [word.replace("0.0.0.0", HOST).replace("8000", str(site.port)) for word in words]

    def is_healthy(name):
        kind, *words = here(services[name]["healthcheck"]["test"])
        # Containers each have their own host name; these processes are told theirs.
        command = words if kind == "CMD" else ["sh", "-c", words[0].replace("$$(hostname)", name)]
        return not subprocess.run(command, capture_output=True, **where).returncode

    subprocess.run(services["migrate"]["command"], check=True, capture_output=True, **where)
    for name in ("web", "worker", "bots", "beat"):
        node = [f"--hostname=celery@{name}"] if name in ("worker", "bots") else []
        site.enter_context(Process(here(services[name]["command"] + node), **where))
    for name in ("web", "worker", "bots"):
        wait_until(lambda name=name: is_healthy(name), f"{name} to be healthy", timeout=120)

    (game,) = site.demo("--players", 3, "--bots", 2)
    mail = smtp_server.wait_for(game["players"][0]["email"])
    assert "\nPass 4 of: " in mail.get_body(["plain"]).get_content()
