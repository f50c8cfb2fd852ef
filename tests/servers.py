"""Real servers on loopback, each in a scratch folder on a free port.

Every class is a context manager that starts the server and stops it. The fixtures at the end
are available to all tests. A missing program skips the test.
"""

import asyncio
import email
import email.policy
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg
import pytest
from aiosmtpd.controller import Controller

CHECKOUT = Path(__file__).resolve().parent.parent
HOST = "127.0.0.1"
SITE_SETTINGS = (
    "DATABASE_URL",
    "EMAIL_URL",
    "FROM_ADDRESS",
    "IMAP_URL",
    "INBOUND_SECRET",
    "INVITED_ONLY",
    "MAILGUN_SIGNING_KEY",
    "REDIS_URL",
    "REPLY_ADDRESS",
    "SITE_URL",
    "TRUSTED_PROXY_COUNT",
    "UNLUCKY7S_DATA",
    "UNLUCKY7S_DEBUG",
)


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what="a condition", timeout=60):
    """Returns the first true value that `condition` gives."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(0.05)
    return value


def accepts_connections(port):
    with suppress(OSError), socket.create_connection((HOST, port), timeout=1):
        return True
    return False


def find_program(name, *other_folders):
    search = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, other_folders)])
    return shutil.which(name, path=search) or pytest.skip(f"{name} is not installed")


class Process:
    """A program and its children, which a test may stop, kill, freeze and start again."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, *, port=None, ready_text="", **popen_options):
        self.command = [str(word) for word in command]
        self.port = port
        self.ready_text = ready_text
        self.popen_options = popen_options
        self.popen = None
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._log_start = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._log.close()

    @property
    def output(self):
        size = os.fstat(self._log.fileno()).st_size
        return os.pread(self._log.fileno(), size, 0).decode(errors="replace")

    @property
    def is_running(self):
        return self.popen is not None and self.popen.poll() is None

    def is_ready(self):
        said_so = self.ready_text in self.output[self._log_start :]
        return said_so and (self.port is None or accepts_connections(self.port))

    def start(self):
        self._log_start = len(self.output)
        self.popen = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **self.popen_options,
        )
        with suppress(TimeoutError):
            wait_until(lambda: not self.is_running or self.is_ready(), timeout=120)
        if not (self.is_running and self.is_ready()):
            self.kill()
            raise RuntimeError(f"{' '.join(self.command)} did not start:\n{self.output}")
        return self

    def stop(self):
        if self.is_running:
            self.thaw()
            self.popen.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(10)
        self.kill()

    def kill(self):
        if self.popen:
            self._signal_group(signal.SIGKILL)
            self.popen.wait()
            self.popen = None

    def freeze(self):
        self._signal_group(signal.SIGSTOP)

    def thaw(self):
        self._signal_group(signal.SIGCONT)

    def _signal_group(self, number):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.popen.pid, number)


def make_certificate(path, host):
    """Writes a key and a certificate for `host` that vouches for itself, in one file."""
    kind = "IP" if host == HOST else "DNS"
    command = (
        f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={host}"
        f" -addext subjectAltName={kind}:{host} -keyout - -out -"
    )
    made = subprocess.run(
        [find_program("openssl"), *command.split()], check=True, capture_output=True
    )
    path.write_bytes(made.stdout)
    return path


class Redis(Process):
    def __init__(self, certificate=None):
        port = free_port()
        options = ["--port", port]
        if certificate:
            options = ["--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
            options += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
        command = [find_program("redis-server"), "--bind", HOST, "--save", "", *options]
        super().__init__(command, port=port)
        self.url = f"{'rediss' if certificate else 'redis'}://{HOST}:{port}/0"


class PostgreSQL(Process):
    stop_signal = signal.SIGINT

    def __init__(self, *, durable=False):
        debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = Path(find_program("initdb", *debian_folders)).resolve()
        self.folder = Path(tempfile.mkdtemp(prefix="unlucky7s-postgresql-"))
        run_as = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            run_as["user"] = "nobody"
        options = ["-U", "unlucky7s", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, *options, self.folder], check=True, capture_output=True, **run_as)
        port = free_port()
        options = ["-D", self.folder, "-h", HOST, "-p", port, "-k", "", "-c", f"fsync={durable}"]
        super().__init__(
            [initdb.with_name("postgres"), *options],
            port=port,
            ready_text="ready to accept connections",
            **run_as,
        )
        self.url = f"postgres://unlucky7s@{HOST}:{port}/postgres"

    def __exit__(self, *_):
        super().__exit__()
        shutil.rmtree(self.folder)

    def new_database(self, copy_of=None):
        """Returns the URL of an empty database, or of a copy of the one at another URL."""
        name = f"site_{uuid.uuid4().hex}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url.removesuffix("postgres") + name


class Smtp:
    """Keeps what it is sent in `messages`, each with `raw`, `recipients` and `received_at`.

    Set `refusal` to a reply such as "451 Try later" to refuse each recipient, or `hangs` to stall.
    `sender_refusal` and `data_refusal` come before and after that. `hangs_for` stalls the
    addresses in it, and `stalled` lists each recipient that was kept waiting.
    """

    def __init__(self, **aiosmtpd_options):
        self.port = free_port()
        self.url = f"smtp://{HOST}:{self.port}"
        self.options = aiosmtpd_options
        self.messages = []
        self.refusal = self.sender_refusal = self.data_refusal = None
        self.hangs_for, self.stalled = set(), []
        self.hangs = False
        self._controller = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self._controller = Controller(
            self, HOST, self.port, ready_timeout=30, server_hostname="localhost", **self.options
        )
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if not self.sender_refusal:
            envelope.mail_from = address
        return self.sender_refusal or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.hangs or address in self.hangs_for:
            self.stalled.append(address)
        while self.hangs or address in self.hangs_for:
            await asyncio.sleep(0.1)
        if not self.refusal:
            envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.data_refusal:
            return self.data_refusal
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.raw, message.recipients = envelope.content, envelope.rcpt_tos
        message.received_at = time.monotonic()
        self.messages.append(message)
        return "250 OK"

    def sent_to(self, address):
        return [message for message in self.messages if address in message.recipients]

    def wait_for(self, address, number=1):
        """The `number`th message to an address."""
        wait_until(lambda: len(self.sent_to(address)) >= number, f"mail {number} to {address}")
        return self.sent_to(address)[number - 1]


class Site(ExitStack):
    """One installation, run as an operator runs it. Keywords are environment variables."""

    def __init__(self, folder, **variables):
        super().__init__()
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        inherited = {name: os.environ[name] for name in os.environ.keys() - SITE_SETTINGS}
        self.environment = {
            **inherited,
            "DJANGO_SETTINGS_MODULE": "unlucky7s.settings",
            "PYTHONPATH": str(CHECKOUT),
            "PYTHONUNBUFFERED": "1",
            "UNLUCKY7S_DATA": str(folder),
            "SITE_URL": self.url,
            **variables,
        }

    def run(self, *arguments, check=True, stdin=""):
        """Runs an `unlucky7s` command to its end."""
        command = [sys.executable, "-m", "unlucky7s", *map(str, arguments)]
        done = subprocess.run(
            command, env=self.environment, input=stdin, capture_output=True, text=True
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def demo(self, *arguments):
        return json.loads(self.run("demo", "--json", *arguments).stdout)

    def launch(self, module, *arguments, **readiness):
        command = [sys.executable, "-m", module, *arguments]
        return self.enter_context(Process(command, env=self.environment, **readiness))

    def serve(self, *options):
        return self.launch("unlucky7s", "serve", "--port", self.port, *options, ready_text="Ctrl-C")

    def worker(self, *options):
        name = f"--hostname={uuid.uuid4().hex[:8]}@localhost"
        return self.launch(
            "celery", "-A", "unlucky7s", "worker", name, *options, ready_text="ready."
        )

    def beat(self):
        return self.launch("celery", "-A", "unlucky7s", "beat", ready_text="Configuration")


@pytest.fixture
def smtp_server():
    with Smtp() as server:
        yield server


@pytest.fixture
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def postgresql_server():
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def make_site(tmp_path_factory):
    """Makes `Site`s in fresh data folders, and stops their processes afterwards."""
    with ExitStack() as sites:
        yield lambda **variables: sites.enter_context(
            Site(tmp_path_factory.mktemp("site"), **variables)
        )
