import os
import signal
import socket
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from waitress.server import create_server

from games.management.database import needs_migrating
from games.private_files import write_private
from games.tasks import prepare_web_server, start_built_in_worker
from unlucky7s import data_folder

EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Brings the database up to date, then serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices on your network"
        )
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not os.access(settings.DATA_DIR, os.W_OK):
            raise CommandError(f"Can't write to {settings.DATA_DIR}. Check UNLUCKY7S_DATA.")
        if data_folder.is_full(settings.DATA_DIR):
            raise CommandError(data_folder.full_disk_words(settings.DATA_DIR))
        listener = listen(host, port)
        address = local_address(host, listener.getsockname()[1])
        if not settings.SITE_URL_IS_SET:
            adopt_address(host, address)
        self.migrate()
        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            connection_limit=500,
            asyncore_use_poll=True,
            max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            # Django decides which proxy headers to believe.
            clear_untrusted_proxy_headers=False,
        )
        self.announce(address)
        prepare_web_server()
        if not settings.REDIS_URL:
            start_built_in_worker()
        # On Ctrl-C, waitress lets requests in progress finish. A service manager gets the same.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        server.run()

    def migrate(self) -> None:
        try:
            is_behind = needs_migrating()
        except DatabaseError as error:
            raise CommandError(f"Can't open the database: {error}") from error
        if is_behind:
            self.stdout.write("Bringing the database up to date...")
            call_command("migrate", interactive=False, verbosity=0)
        connection.close()

    def announce(self, address: str) -> None:
        say = self.stdout.write
        listening = "" if address == settings.SITE_URL else f" (listening on {address})"
        say(f"Unlucky 7s is at {settings.SITE_URL}{listening}")
        say(f"Its data is in {settings.DATA_DIR}")
        if settings.EMAIL_URL:
            say(f"Mail goes out through {settings.EMAIL_HOST}:{settings.EMAIL_PORT}")
        else:
            say(f"With no EMAIL_URL, mail is printed here and saved in {settings.SAVED_MAIL_DIR}")
        if settings.REDIS_URL:
            say("Mail and computer players need `celery -A unlucky7s worker` and `beat` running.")
        say("Stop with Ctrl-C.")
        self.stdout.flush()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(
            f"Can't listen on {host} port {port}: {reason}. Choose another with --host or --port."
        ) from error


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be a home network's first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def local_address(host: str, port: int) -> str:
    if host in EVERY_INTERFACE:
        host = next(iter(network_addresses()), "127.0.0.1") if host == "0.0.0.0" else "::1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def adopt_address(host: str, address: str) -> None:
    """Makes links point here, both in this process and in commands run beside it."""
    write_private(settings.DATA_DIR / data_folder.ADDRESS_FILE, address.encode())
    settings.SITE_URL = address
    settings.CSRF_TRUSTED_ORIGINS = [address]
    settings.ALLOWED_HOSTS.append(f"[{host}]" if ":" in host else host)
    if host in EVERY_INTERFACE:
        name = socket.gethostname()
        settings.ALLOWED_HOSTS += [*network_addresses(), name, f"{name}.local"]
