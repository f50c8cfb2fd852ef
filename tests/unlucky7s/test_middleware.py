import gzip
from datetime import timedelta

import pytest
import time_machine
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.templatetags.static import static
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.helpers import make_user
from unlucky7s import assets

pytestmark = pytest.mark.django_db


def test_a_sign_in_renews_with_use_but_not_on_every_request(client):
    with time_machine.travel("2027-01-01T12:00:00Z") as clock:
        client.force_login(make_user())
        clock.shift(timedelta(days=300))
        renewed = client.get(reverse("home"))
        assert renewed.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == 365 * 24 * 3600
        assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("home"))
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_stranger_gets_no_session(client):
    client.get(reverse("home"))
    assert not Session.objects.exists()


def test_pages_carry_the_safety_headers(client):
    headers = client.get(reverse("account_login")).headers
    assert "no-store" in headers["Cache-Control"]
    assert headers["Referrer-Policy"] == "same-origin"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_an_oversized_form_is_refused(client):
    response = client.post(reverse("account_login"), {"login": "x" * settings.MAX_FORM_BYTES})
    assert response.status_code == 413
    assert b"The limit is 128 KB" in response.content


def test_static_files_are_compressed_and_kept(client):
    response = client.get(static("css/base.css"), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.getvalue()) == (assets.STATIC_DIR / "css/base.css").read_bytes()
    assert response["Cache-Control"] == "max-age=31536000, public"


def test_an_edit_gives_static_files_a_new_address(tmp_path):
    (tmp_path / "base.css").write_text("a {}")
    before = assets.fingerprint(tmp_path)
    (tmp_path / "base.css").write_text("b {}")
    assert assets.fingerprint(tmp_path) != before


@pytest.mark.parametrize("charset", ["utf-7", "unicode_escape", "hex"])
def test_a_form_that_could_spell_half_a_character_is_refused(client, charset):
    body = '--x\r\nContent-Disposition: form-data; name="login"\r\n\r\n+2AA-\\ud800\r\n--x--\r\n'
    kind = f"multipart/form-data; boundary=x; charset={charset}"

    page = client.generic("POST", "/accounts/login/", body, content_type=kind)

    assert (page.status_code, page.text) == (400, "Forms must be sent as UTF-8.\n")


@pytest.mark.parametrize(
    "path", ["user/%00/change/", "user/?q=%00", "user/?mail_stopped__exact=a%00"]
)
def test_a_nul_in_an_address_leads_nowhere(client, path):
    client.force_login(make_user(is_staff=True, is_superuser=True))

    assert client.get(f"/admin/accounts/{path}").status_code == 404
