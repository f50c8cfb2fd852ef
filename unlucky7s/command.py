"""The `unlucky7s` program: Django's management commands, with hyphens allowed in their names."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "unlucky7s.settings")
    arguments = sys.argv.copy()
    if len(arguments) > 1 and not arguments[1].startswith("-"):
        arguments[1] = arguments[1].replace("-", "_")
    execute_from_command_line(arguments)
