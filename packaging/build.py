"""Builds the self-contained app in dist/, for the system that it runs on."""

import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).resolve().parents[1]
_NOT_BUNDLED = {"jax", "jaxlib", "matplotlib", "sounddevice"}
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
_OWN_TERMS = [ROOT / name for name in _PROJECT["license-files"]]
_NOTICE = """Gazeboard's own terms are in LICENSE, MODEL_CARD.md and NOTICE.md. Those of what it bundles follow.
Qt, PySide6 and FFmpeg are used under the LGPL, as separate libraries that you may replace: https://www.qt.io/licensing
The Python runtime is under the PSF licence: https://docs.python.org/3/license.html
On Linux, the licences of the system libraries that were copied are in the folder system-licences.

"""


def dependencies(name: str, found: set[str]) -> set[str]:
    for requirement in map(Requirement, requires(name) or ()):
        is_needed = requirement.marker is None or requirement.marker.evaluate({"extra": ""})
        if is_needed and requirement.name not in found | _NOT_BUNDLED:
            found.add(requirement.name)
            dependencies(requirement.name, found)
    return found


def copy_system_licences(app: Path) -> None:
    """Debian's, where it was built on one of its kind."""
    if shutil.which("dpkg"):
        patterns = [f"*/{path.name}" for path in (app / "_internal").glob("*.so*") if not path.is_symlink()]
        owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
        (folder := app / "system-licences").mkdir()
        for package in {line.partition(":")[0] for line in owners.splitlines()}:
            if (terms := Path("/usr/share/doc") / package / "copyright").exists():
                shutil.copy(terms, folder / f"{package}.txt")


def main() -> None:
    icon, app = ROOT / "assets" / "gazeboard_assets" / "icon.svg", ROOT / "dist" / "gazeboard"
    (ROOT / "build").mkdir(exist_ok=True)
    QImageReader(str(icon)).read().save(str(ROOT / "build" / "gazeboard.png"))
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "packaging/gazeboard.spec"], cwd=ROOT, check=True
    )

    options = ["--format=plain-vertical", "--with-license-file", "--no-license-path", "--with-urls", "--packages"]
    command = [sys.executable, "-X", "utf8", "-m", "piplicenses", *options, *sorted(dependencies("gazeboard", set()))]
    (app / "THIRD-PARTY-LICENCES.txt").write_bytes(_NOTICE.encode() + subprocess.check_output(command))
    for path in _OWN_TERMS:
        shutil.copy(path, app)
    if sys.platform == "linux":
        shutil.copy(icon, app / "gazeboard.svg")
        for name in ("gazeboard.desktop", "add-to-menu"):
            shutil.copy(ROOT / "packaging" / name, app)
        copy_system_licences(app)
    elif sys.platform == "darwin":  # beside the bundle, since adding to it would break its signature
        for name in ("THIRD-PARTY-LICENCES.txt", *(path.name for path in _OWN_TERMS)):
            shutil.move(app / name, ROOT / "dist" / name)
        shutil.rmtree(app)
    print(f"Built in {ROOT / 'dist'}.")


if __name__ == "__main__":
    main()
