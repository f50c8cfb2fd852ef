"""Compiles the catalogues whenever the project is built or installed."""

from typing import Any

from babel.messages.frontend import CommandLineInterface
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        command = [
            "pybabel",
            "-q",
            "compile",
            "-D",
            "django",
            "-d",
            f"{self.root}/unlucky7s/locale",
        ]
        if CommandLineInterface().run(command):
            raise ValueError("A catalogue has errors.")
