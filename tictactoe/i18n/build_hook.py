"""Hatch runs this to put the templates and freshly compiled catalogues into a wheel."""

from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CustomBuildHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # The package cannot be imported while it is being built.
        run_path(str(root / "tictactoe/i18n/compile.py"))["compile_catalogues"](root / "locale")
        if version != "editable":
            for folder in ("templates", "locale"):
                build_data["force_include"][folder] = f"tictactoe/{folder}"
