"""The first step of every process: the command, the web server, the worker and beat."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured


def load_settings(failure_status: int = 1) -> None:
    """Stops at a wrong setting, with one line and no traceback."""
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "unlucky7s.settings"))
    except ImproperlyConfigured as error:
        print(f"Unlucky 7s can't start: {error}", file=sys.stderr)
        sys.exit(failure_status)
