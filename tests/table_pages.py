"""Reads a page's forms as a browser without JavaScript would."""

import html
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.test import Client


@dataclass
class Form:
    action: str
    inputs: list = field(default_factory=list)

    @property
    def hidden(self):
        return {each["name"]: each["value"] for each in self.inputs if each.get("type") == "hidden"}

    def named(self, name):
        return [each for each in self.inputs if each.get("name") == name]

    def values(self, name, having=None, lacking="disabled"):
        wanted = [each for each in self.named(name) if having is None or having in each]
        return [each["value"] for each in wanted if lacking not in each]


class _FormReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._form = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._form = self.forms[attrs.get("id")] = Form(attrs.get("action"))
        elif tag == "input" and self._form:
            self._form.inputs.append(attrs)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


def forms_of(response):
    """By id."""
    reader = _FormReader()
    reader.feed(response.text)
    return reader.forms


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


class Visitor:
    """A signed-in player with one game's table in front of them."""

    def __init__(self, user, game):
        self.url = f"/games/{game.pk}/"
        self.client = Client(enforce_csrf_checks=True)
        self.client.force_login(user)

    def look(self, query=""):
        return self.client.get(self.url + query)

    def read(self, query=""):
        return text_of(self.look(query))

    def form(self, form_id, query=""):
        return forms_of(self.look(query)).get(form_id)

    def send(self, form, to=None, **fields):
        return self.client.post(to or form.action, form.hidden | fields, follow=True)
