"""The `unlucky7s` program: Django's management commands, with hyphens allowed in their names."""

import sys

import django
from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class

from unlucky7s.startup import load_settings

# These work on records alone, so no setting, folder or database can get in their way.
STANDALONE_COMMANDS = ("verify", "advise", "review")
# Tells a mail server to keep the message and try again.
TEMPORARY_FAILURE = 75


def main() -> None:
    arguments = ["unlucky7s", *(sys.argv[1:] or ["help"])]
    if not arguments[1].startswith("-"):
        arguments[1] = arguments[1].replace("-", "_")
    name = arguments[1]
    if name in STANDALONE_COMMANDS:
        settings.configure()
        django.setup()
        load_command_class("games", name).run_from_argv(arguments)
    else:
        load_settings(TEMPORARY_FAILURE if name == "receive_mail" else 1)
        execute_from_command_line(arguments)
