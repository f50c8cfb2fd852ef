"""Starts the sites that the benchmarks measure."""

import json
import subprocess
import tempfile
from contextlib import contextmanager

import psycopg

from tests.servers import HOST, Site


@contextmanager
def new_site(**variables):
    settings = "tests.benchmarks.rig.settings"
    with (
        tempfile.TemporaryDirectory(prefix="unlucky7s-bench-") as folder,
        Site(folder, DJANGO_SETTINGS_MODULE=settings, **variables) as site,
    ):
        site.run("migrate")
        yield site


def seed(site, call):
    """Evaluates `call`, such as "tables(5, rounds=1)", in the site's own `seeding` module."""
    code = (
        f"import json; from tests.benchmarks.rig import seeding; print(json.dumps(seeding.{call}))"
    )
    return json.loads(site.run("shell", "--no-imports", "-c", code).stdout)


def granian(site, workers):
    """The web server, as docker-compose.yml runs it."""
    return site.launch(
        *("granian", "--interface", "wsgi", "--host", HOST, "--port", site.port),
        *("--workers", workers, "--blocking-threads", 4, "--backpressure", 512, "--no-ws"),
        "unlucky7s.wsgi:application",
        port=site.port,
        ready_text=f"Started worker-{workers}",
    )


def query(site, sql, *parameters):
    with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as connection:
        cursor = connection.execute(sql, parameters or None)
        return cursor.fetchall() if cursor.description else []


def resident_megabytes(process):
    """Of the process and its children."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pgid=,rss="], text=True)
    rows = (map(int, line.split()) for line in listing.splitlines())
    return sum(kibibytes for group, kibibytes in rows if group == process.popen.pid) * 1024 / 1e6
