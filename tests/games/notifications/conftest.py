import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from requests.adapters import HTTPAdapter

from tests.games.services.conftest import clock  # noqa: F401
from tests.mailboxes import REPLY_ADDRESS, send_through
from tests.servers import HOST


@pytest.fixture(autouse=True)
def _takes_replies(settings):
    settings.REPLY_ADDRESS = REPLY_ADDRESS


@pytest.fixture
def server(smtp_server, settings):
    send_through(settings, smtp_server)
    return smtp_server


class Post:
    def __init__(self, url, headers, body):
        self.url, self.headers, self.body = url, headers, body

    @property
    def json(self):
        return json.loads(self.body)


@pytest.fixture
def service(monkeypatch):
    """Stands in for every push and chat service: whatever `requests` sends comes here."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.posts.append(Post(self.headers["X-Meant-For"], self.headers, body))
            if self.headers["X-Meant-For"] in server.hangs_for:
                server.goes_on.wait()
            self.send_response(server.status)
            self.send_header("Retry-After", server.retry_after)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            pass

    def send_to_mock(adapter, request, **options):
        request.headers["X-Meant-For"] = request.url
        request.url = f"http://{HOST}:{server.server_port}/"
        return real_send(adapter, request, **options | {"proxies": {}})

    real_send = HTTPAdapter.send
    monkeypatch.setattr(HTTPAdapter, "send", send_to_mock)
    with ThreadingHTTPServer((HOST, 0), Handler) as server:
        server.posts, server.status, server.retry_after = [], 201, ""
        server.hangs_for, server.goes_on = set(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.goes_on.set()
        server.shutdown()
