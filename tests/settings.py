"""The real settings, with a scratch data folder and quick passwords."""

import atexit
import os
import shutil
import tempfile

os.environ["UNLUCKY7S_DATA"] = _data = tempfile.mkdtemp(prefix="unlucky7s-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
# An operator's own settings must never reach a test.
for _name in ("SITE_URL", "REDIS_URL", "EMAIL_URL", "IMAP_URL", "REPLY_ADDRESS", "FROM_ADDRESS"):
    os.environ.pop(_name, None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from unlucky7s.settings import *  # noqa: E402, F403
from unlucky7s.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads contend for it as they do in a running site.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
