"""A hook for hatchling. pip's own refusal of an unsupported Python or system does not say what to do instead."""

import os
import runpy
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PythonCheck(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: Any) -> None:
        if "PIP_BUILD_TRACKER" not in os.environ:  # a wheel may be built anywhere, for use elsewhere
            return
        if reason := runpy.run_path(str(Path(self.root) / "run.py"))["why_unsupported"]():
            sys.exit(reason)
        running, build = ".".join(map(str, sys.version_info[:2])), sysconfig.get_platform()
        if running not in self.metadata.core.python_constraint or build in ("win32", "win-arm64"):
            sys.exit(
                f"Gazeboard needs Python 3.11 or 3.12 (amd64, on Windows), and this is {running} for {build}. "
                "In a clone, `./run` (on Windows, `py run.py`) finds or fetches one. "
                "Or run: uv tool install --python 3.12 ."
            )
