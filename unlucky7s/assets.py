"""Finds the templates and static files, which are served as they are, with no build step."""

import hashlib
from pathlib import Path

import django
from django.conf.locale import LANG_INFO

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


def languages() -> list[tuple[str, str]]:
    """English, then each language that has a compiled catalogue, under its own name."""
    folders = sorted(path.parts[-3] for path in LOCALE_DIR.glob("*/LC_MESSAGES/django.mo"))
    codes = ["en", *(folder.lower().replace("_", "-") for folder in folders)]
    names = (str(LANG_INFO.get(code, {}).get("name_local", code)) for code in codes)
    return [(code, name[0].upper() + name[1:]) for code, name in zip(codes, names, strict=True)]
