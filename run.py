"""Sets up `.venv` where it is missing or out of date, then starts Gazeboard in it. Any Python from 3.8 can run this.

run.py [ARGUMENTS]        gazeboard
run.py train ARGUMENTS    gazeboard-train
run.py test [ARGUMENTS]   the tests
run.py lint               ruff, mypy and import-linter
run.py use-gpu | use-cpu  swap the ONNX Runtime build
run.py use-piper          add the natural voices' engine
run.py package            build the self-contained app in dist/
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SUPPORTED = ("3.12", "3.11")
_EXTRAS = {"train": "train", "test": "dev", "lint": "dev", "use-piper": "voice", "package": "package"}
_INCLUDED_IN = {"": ("train", "dev", "voice", "package"), "train": ("dev",)}
_CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


def program(name: str, environment: Path | None = None) -> str:
    return str((environment or ENVIRONMENT) / ("Scripts" if os.name == "nt" else "bin") / name)


def pip(*arguments: str) -> None:
    subprocess.run([program("python"), "-m", "pip", "--disable-pip-version-check", *arguments], check=True, stdout=2)


def is_supported(python: str) -> bool:
    check = f"import ensurepip, sys; sys.exit('%d.%d' % sys.version_info[:2] not in {SUPPORTED})"
    return bool(shutil.which(python)) and subprocess.run([python, "-c", check], capture_output=True).returncode == 0


def create_environment() -> None:
    python = next(filter(is_supported, (sys.executable, *(f"python{version}" for version in SUPPORTED))), None)
    if python:
        subprocess.run([python, "-m", "venv", "--clear", str(ENVIRONMENT)], check=True)
        return
    with TemporaryDirectory() as scratch:
        uv = shutil.which("uv")
        if uv is None:
            venv.create(scratch, with_pip=True)
            subprocess.run([program("python", Path(scratch)), "-m", "pip", "install", "uv"], check=True, stdout=2)
            uv = program("uv", Path(scratch))
        subprocess.run([uv, "venv", "--clear", "--seed", "--python", SUPPORTED[0], str(ENVIRONMENT)], check=True)


def choose_runtime(*, gpu: bool) -> None:
    """The two builds overwrite each other's files, so both go before one comes."""
    pip("uninstall", "--yes", "onnxruntime", "onnxruntime-gpu")
    pip("install", "onnxruntime-gpu[cuda,cudnn]" if gpu else "onnxruntime", "numpy<2", "protobuf<5")


def set_up(extra: str) -> None:
    # An environment records its own path, so a moved folder needs setting up again too.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    has_python = Path(shutil.which(program("python")) or "").is_file()
    enough = (extra, *_INCLUDED_IN.get(extra, ()))
    if has_python and any((ENVIRONMENT / f"ready-{wanted}-{each}").exists() for each in enough):
        return
    print("Setting up. The first time, this takes a few minutes.", file=sys.stderr)
    has_gpu_build = any(ENVIRONMENT.glob("[Ll]ib/**/site-packages/onnxruntime_gpu-*"))
    if not is_supported(program("python")) or not shutil.which(program("pip")):
        create_environment()
    pip("install", "--quiet", "--editable", f"{ROOT}[{extra}]" if extra else str(ROOT))
    if has_gpu_build:  # pip has just put the CPU build over it
        choose_runtime(gpu=True)
    (ENVIRONMENT / f"ready-{wanted}-{extra}").touch()


def main(arguments: list[str]) -> int:
    first, rest = "".join(arguments[:1]), arguments[1:]
    try:
        set_up(_EXTRAS.get(first, ""))
        if first in ("use-gpu", "use-cpu"):
            choose_runtime(gpu=first == "use-gpu")
            return 0
    except subprocess.CalledProcessError:
        print("Set-up failed; the lines above say why.", file=sys.stderr)
        if first in (*_EXTRAS, "use-gpu", "use-cpu") or not shutil.which(program("gazeboard")):
            return 1
        print("Starting with the packages that are already here.", file=sys.stderr)
    if first == "use-piper":
        return 0
    if first == "package":
        return subprocess.call([program("python"), str(ROOT / "packaging" / "build.py"), *rest], cwd=ROOT)
    if first == "lint":
        return max(subprocess.call([program(name), *options], cwd=ROOT) for name, *options in _CHECKS)
    if first == "test":
        return subprocess.call([program("python"), "-m", "pytest", "-n2", "--dist=loadfile", *rest], cwd=ROOT)
    module, passed = ("gazeboard_training", rest) if first == "train" else ("gazeboard", arguments)
    command = [program("python"), "-m", module, *passed]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the app itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
