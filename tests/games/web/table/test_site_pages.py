import json
import re

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client

from tests.table_pages import text_of

pytestmark = pytest.mark.django_db


def test_the_rules_state_all_five_rulings_and_each_table_size(client):
    page = client.get("/rules/")
    assert page.text.count('class="ruling"') == 5
    assert re.findall(r'"number">(\d+)</td><td class="number">(\d)', page.text) == [
        ("18", "4"),
        ("13", "3"),
        ("11", "2"),
        ("9", "2"),
    ]


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "429", "500"])
def test_an_error_page_needs_no_request(name):
    assert "Back to your games" in render_to_string(f"{name}.html")


def test_the_site_uses_its_own_error_pages(client):
    assert "Nothing on this table" in text_of(client.get("/nowhere/"))
    assert "gone stale" in text_of(Client(enforce_csrf_checks=True).post("/games/1/"))


def test_the_manifest_names_icons_that_exist(client):
    url = re.search(r'rel="manifest" href="([^"]+)"', client.get("/rules/").text)[1]
    manifest = json.loads(client.get(url).getvalue())
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(finders.find(icon["src"]) for icon in manifest["icons"])
