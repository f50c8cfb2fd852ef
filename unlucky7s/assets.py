"""Finds the templates and static files, which are served as they are, with no build step."""

import hashlib
from pathlib import Path

import django

_PACKAGE = Path(__file__).resolve().parent
# A wheel keeps them in the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES_DIR = _ROOT / "templates"
STATIC_DIR = _ROOT / "static"
LOCALE_DIR = _PACKAGE / "locale"


def fingerprint(folder: Path) -> str:
    """Changes whenever a static file does, the admin site's included."""
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
