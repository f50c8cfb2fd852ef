"""The real settings, with a scratch data folder and quick passwords."""

import atexit
import os
import shutil
import tempfile

from tests.servers import SITE_SETTINGS

# An operator's own settings must never reach a test.
for _name in SITE_SETTINGS:
    os.environ.pop(_name, None)
os.environ["SITE_URL"] = "http://localhost:8000"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["UNLUCKY7S_DATA"] = _data = tempfile.mkdtemp(prefix="unlucky7s-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

from unlucky7s.settings import *  # noqa: E402, F403
from unlucky7s.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Spares each test client a scan of the static files.
WHITENOISE_AUTOREFRESH = True
# A connection left open by a live server's thread would keep the test database from being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads contend for it as they do in a running site.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
