"""Sets up `.venv` where it is missing or out of date, then starts Gazeboard in it. Any Python from 3.8 can run this.

run.py [ARGUMENTS]        gazeboard
run.py train ARGUMENTS    gazeboard-train
run.py test [ARGUMENTS]   the tests
run.py lint               ruff, mypy and import-linter
run.py use-gpu | use-cpu  swap the ONNX Runtime build
run.py use-piper          add the natural voices' engine
run.py use-listening      add speech recognition, for replies to what a partner says
run.py package            build the self-contained app in dist/
"""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SUPPORTED = ("3.12", "3.11")
_EXTRAS = {
    "train": "train",
    "test": "dev",
    "lint": "dev",
    "use-piper": "voice",
    "use-listening": "listen",
    "package": "package",
}
_INCLUDED_IN = {"": ("train", "dev", "voice", "listen", "package"), "train": ("dev",)}
_CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))
# The oldest systems for which MediaPipe, ONNX Runtime and Qt all have builds.
_OLDEST_GLIBC = (2, 28)
_OLDEST_DARWIN = (22,)  # macOS 13. Asked for macOS's own version, some Pythons always answer 10.16
_OLDEST_WINDOWS = (10,)


def why_unsupported() -> str:
    """Why this system cannot have the packages, or nothing if it can. pip would only say that it found no version."""
    system, machine = platform.system(), platform.machine().lower()
    if system == "Linux":
        library, version = platform.libc_ver()
        if machine != "x86_64":
            return "On Linux, Gazeboard needs a 64-bit Intel or AMD processor. It cannot run on a Raspberry Pi."
        if library != "glibc" or _numbers(version) < _OLDEST_GLIBC:
            return "On Linux, Gazeboard needs glibc 2.28 or later, as in Debian 10 or Ubuntu 20.04."
    elif system == "Darwin":
        if _numbers(platform.release()) < _OLDEST_DARWIN:
            return "On a Mac, Gazeboard needs macOS 13 (Ventura) or later."
    elif system == "Windows":
        if machine not in ("amd64", "arm64") or _numbers(platform.version()) < _OLDEST_WINDOWS:
            return "On Windows, Gazeboard needs the 64-bit edition of Windows 10 or later."
    else:
        return f"Gazeboard runs on Windows, macOS and Linux, and this is {system}."
    return ""


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".") if part.isdigit())


def program(name: str, environment: Path | None = None) -> str:
    folder = environment or ENVIRONMENT
    return str(folder / "Scripts" / f"{name}.exe" if platform.system() == "Windows" else folder / "bin" / name)


def pip(*arguments: str) -> None:
    subprocess.run([program("python"), "-m", "pip", "--disable-pip-version-check", *arguments], check=True, stdout=2)


def is_suitable(python: str, needed_module: str) -> bool:
    """On Windows, the packages are built only for 64-bit Intel Python, which an ARM computer emulates."""
    check = (
        f"import sys, sysconfig, {needed_module}; "
        f"assert '%d.%d' % sys.version_info[:2] in {SUPPORTED}; "
        "assert sysconfig.get_platform() not in ('win32', 'win-arm64')"
    )
    try:
        return subprocess.run([python, "-c", check], capture_output=True).returncode == 0
    except OSError:
        return False


def create_environment() -> None:
    for python in (sys.executable, *(f"python{version}" for version in SUPPORTED)):
        if is_suitable(python, "ensurepip"):
            subprocess.run([python, "-m", "venv", str(ENVIRONMENT)], check=True)
            return
    wanted = f"cpython-{SUPPORTED[0]}-windows-x86_64-none" if platform.system() == "Windows" else SUPPORTED[0]
    with TemporaryDirectory() as scratch:
        uv = shutil.which("uv")
        if uv is None:
            venv.create(scratch, with_pip=True)
            subprocess.run([program("python", Path(scratch)), "-m", "pip", "install", "uv"], check=True, stdout=2)
            uv = program("uv", Path(scratch))
        subprocess.run([uv, "venv", "--seed", "--python", wanted, str(ENVIRONMENT)], check=True)


@contextmanager
def replacing(folder: Path, pattern: str) -> Iterator[None]:
    """Sets aside what matches in the folder while it is made afresh, and puts it back if that fails."""
    aside = Path(mkdtemp(prefix=".venv-old-", dir=ROOT))
    is_cleared = False
    try:
        for path in list(folder.glob(pattern)):
            path.rename(aside / path.name)
        is_cleared = True
        yield
    except BaseException:
        if is_cleared:
            for half_made in list(folder.glob(pattern)):
                half_made.rename(aside / f"half-made-{half_made.name}")
        for path in list(aside.glob(pattern)):
            path.rename(folder / path.name)
        shutil.rmtree(aside, ignore_errors=True)
        raise
    shutil.rmtree(aside, ignore_errors=True)


def packages_folder() -> Path:
    return next(ENVIRONMENT.glob("[Ll]ib/**/site-packages"))


def choose_runtime(*, gpu: bool) -> None:
    """The two builds overwrite each other's files, so the old one goes, but only once the new one is downloaded."""
    wanted = ["onnxruntime-gpu[cuda,cudnn]" if gpu else "onnxruntime", "numpy<2", "protobuf<5"]
    with TemporaryDirectory(dir=ENVIRONMENT) as downloads:  # the system's temporary folder may be too small for CUDA
        pip("download", "--dest", downloads, *wanted)
        with replacing(packages_folder(), "onnxruntime*"):
            pip("install", "--no-index", "--find-links", downloads, *wanted)
            quiet = {**os.environ, "ORT_DISABLE_TELEMETRY": "1"}
            subprocess.run([program("python"), "-c", "import onnxruntime"], check=True, env=quiet)


def install(extra: str) -> None:
    pip("install", "--quiet", "--editable", f"{ROOT}[{extra}]" if extra else str(ROOT))


def set_up(extra: str) -> None:
    # An environment records its own path, so a moved folder needs setting up again too.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    enough = (extra, *_INCLUDED_IN.get(extra, ()))
    if Path(program("python")).is_file() and any((ENVIRONMENT / f"ready-{wanted}-{each}").exists() for each in enough):
        return
    if reason := why_unsupported():
        sys.exit(reason)
    print("Setting up. The first time, this takes a few minutes.", file=sys.stderr)
    has_gpu_build = any(ENVIRONMENT.glob("[Ll]ib/**/site-packages/onnxruntime_gpu-*"))
    if is_suitable(program("python"), "pip"):
        install(extra)
    else:
        with replacing(ROOT, ENVIRONMENT.name):
            create_environment()
            install(extra)
    if has_gpu_build:  # pip has just put the CPU build over it
        choose_runtime(gpu=True)
    (ENVIRONMENT / f"ready-{wanted}-{extra}").touch()


def main(arguments: list[str]) -> int:
    first, rest = "".join(arguments[:1]), arguments[1:]
    if first == "use-gpu" and platform.system() == "Darwin":
        sys.exit("The GPU build needs an NVIDIA card, so there is none for a Mac. Nothing has changed.")
    try:
        set_up(_EXTRAS.get(first, ""))
        if first in ("use-gpu", "use-cpu"):
            choose_runtime(gpu=first == "use-gpu")
            return 0
    except (subprocess.CalledProcessError, OSError) as error:
        cause = error if isinstance(error, OSError) else "the lines above say why"
        print(f"Set-up failed: {cause}.", file=sys.stderr)
        if first in (*_EXTRAS, "use-gpu", "use-cpu") or not Path(program("gazeboard")).is_file():
            return 1
        print("Starting with the packages that are already here.", file=sys.stderr)
    if first in ("use-piper", "use-listening"):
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
