"""A hook for hatchling. pip's own refusal of an unsupported Python does not say what to do instead."""

import os
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PythonCheck(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: Any) -> None:
        running = ".".join(map(str, sys.version_info[:2]))
        if "PIP_BUILD_TRACKER" in os.environ and running not in self.metadata.core.python_constraint:
            sys.exit(
                f"Gazeboard needs Python 3.11 or 3.12, and this is {running}. In a clone, `./run` (on Windows, "
                "`py run.py`) finds or fetches one. Or run: uv tool install --python 3.12 ."
            )
