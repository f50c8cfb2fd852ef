"""A browser without JavaScript, light enough to leave the machine to the server."""

import gzip
import html
import random
import re
import time
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from tests.servers import HOST


class Reply(NamedTuple):
    status: int
    text: str
    size: int
    seconds: float


class UnexpectedReplyError(Exception):
    pass


FAILURES = (OSError, HTTPException, UnexpectedReplyError)


class Player:
    def __init__(self, site, email, password, session=None):
        self.email, self.password = email, password
        self.cookies = {"sessionid": session} if session else {}
        self.connection = HTTPConnection(HOST, site.port, timeout=60)
        self.last_used = 0

    def request(self, path, form=None, **more_headers):
        """A GET must give 200 and a POST must redirect."""
        headers = {
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            **more_headers,
        }
        body = form and urlencode(form, doseq=True).encode()
        if time.monotonic() - self.last_used > 10:  # The server may have hung up by now.
            self.connection.close()
        started = time.perf_counter()
        try:
            self.connection.request("POST" if form else "GET", path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
        except FAILURES:
            self.connection.close()
            raise
        seconds, self.last_used = time.perf_counter() - started, time.monotonic()
        for line in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(line).items()}
        if response.status != (302 if form else 200):
            raise UnexpectedReplyError(f"{response.status} from {path}")
        plain = gzip.decompress(content) if response.getheader("Content-Encoding") else content
        return Reply(response.status, plain.decode(errors="replace"), len(content), seconds)

    def sign_in(self):
        self.cookies.clear()
        self.request("/accounts/login/")
        credentials = {"login": self.email, "password": self.password}
        self.request("/accounts/login/", credentials | self.csrf_field)
        assert "sessionid" in self.cookies

    @property
    def csrf_field(self):
        return {"csrfmiddlewaretoken": self.cookies["csrftoken"]}

    def look(self, game_id):
        return self.request(f"/games/{game_id}/").text

    def move(self, game_id, form):
        return self.request(f"/games/{game_id}/", form)


def filled_move_form(page):
    """The move form with a random legal choice, or None if the page asks for no move."""
    if not (found := re.search(r'<form id="move".*?</form>', page, re.DOTALL)):
        return None
    inputs = [
        dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', tag))
        for tag in re.findall(r"<input[^>]*>", found[0])
    ]
    form = {tag["name"]: html.unescape(tag["value"]) for tag in inputs if tag["type"] == "hidden"}
    legal = [tag for tag in inputs if tag.get("name") == "domino" and "disabled" not in tag]
    count = 3 if legal[0]["type"] == "checkbox" else 1  # These tables all seat four.
    return form | {"domino": [tag["value"] for tag in random.sample(legal, count)]}


def poll_of(page):
    """The address that the page polls, and the answer that means nothing is new."""
    return re.search(r'data-poll="(.*?)"', page)[1], re.search(r'data-version="(.*?)"', page)[1]


def turns_at(game_id, players):
    """Yields each player who is to move, with their form filled in, until the game is over."""
    idle = 0
    while True:
        for player in players:
            form = filled_move_form(player.look(game_id))
            idle = 0 if form else idle + 1
            if form:
                yield player, form
            elif idle == len(players):
                return
