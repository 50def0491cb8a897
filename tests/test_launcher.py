"""run.py, with real environments and the real pip. A folder of tiny wheels stands in for the package index."""

import os
import platform
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import run

BACKEND = """
import os, shutil
def build_editable(folder, *_, **__):
    return os.path.basename(shutil.copy("gazeboard-1-py3-none-any.whl", folder))
"""


def write_wheel(folder, name, module, code="", needs=""):
    info = f"{name}-1.dist-info"
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{module}/__init__.py", code)
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{needs}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / ".venv")
    (tmp_path / "pyproject.toml").write_text(
        '[build-system]\nrequires=[]\nbuild-backend="backend"\nbackend-path=["."]\n'
    )
    return tmp_path


@pytest.fixture
def index(project, monkeypatch):
    (project / "backend.py").write_text(BACKEND)
    write_wheel(project, "gazeboard", "board", needs="Requires-Dist: onnxruntime\n")
    (index := project / "index").mkdir()
    write_wheel(index, "onnxruntime", "onnxruntime", "print('cpu')")
    for name in ("numpy", "protobuf"):
        write_wheel(index, name, name)
    for name, value in {"NO_INDEX": "1", "FIND_LINKS": index.as_uri(), "CONFIG_FILE": os.devnull}.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    return index


@pytest.fixture
def installs(project, monkeypatch):
    """The extras that were installed, in an empty environment."""
    Path(run.program("python")).parent.mkdir(parents=True)
    Path(run.program("python")).touch()
    monkeypatch.setattr(run, "is_suitable", lambda *_: True)
    monkeypatch.setattr(run, "install", (extras := []).append)
    return extras


def runtime():
    return subprocess.check_output([run.program("python"), "-c", "import onnxruntime"], text=True).strip()


def test_the_board_gets_no_extras_and_is_set_up_once(installs):
    for extra in ("", "", "dev", "train"):
        run.set_up(extra)
    assert installs == ["", "dev"]


def test_on_windows_a_ready_environment_is_found_and_left_alone(project, monkeypatch):
    for name, value in {"system": "Windows", "machine": "AMD64", "version": "10.0.22631"}.items():
        monkeypatch.setattr(platform, name, lambda value=value: value)
    python, made = project / ".venv" / "Scripts" / "python.exe", []
    monkeypatch.setattr(run, "create_environment", lambda: made.append(python.parent.mkdir(parents=True)))
    monkeypatch.setattr(run, "install", lambda extra: python.touch())
    run.set_up("")
    run.set_up("")
    assert len(made) == 1


def test_every_failed_step_leaves_a_working_install_and_a_good_swap_lasts(project, index, monkeypatch):
    assert run.main(["use-gpu"]) == 1  # there is no such build
    assert runtime() == "cpu"
    write_wheel(index, "onnxruntime_gpu", "onnxruntime", "raise ImportError")
    assert run.main(["use-gpu"]) == 1
    assert runtime() == "cpu"
    write_wheel(index, "onnxruntime_gpu", "onnxruntime", "print('gpu')")
    assert run.main(["use-gpu"]) == 0
    assert runtime() == "gpu"

    with (project / "pyproject.toml").open("a") as file:
        file.write("# an update")
    run.set_up("")
    assert runtime() == "gpu"

    shutil.rmtree(index)  # offline, with an environment that is thought to need replacing
    monkeypatch.setattr(run, "is_suitable", lambda *_: False)
    monkeypatch.setattr(
        run,
        "create_environment",
        lambda: subprocess.run([sys.executable, "-m", "venv", "--without-pip", run.ENVIRONMENT]),
    )
    assert run.main(["use-piper"]) == 1
    assert runtime() == "gpu"
    assert not list(project.glob(".venv-old-*"))


def test_a_mac_is_told_that_it_has_no_gpu_build(installs, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    with pytest.raises(SystemExit, match="none for a Mac"):
        run.main(["use-gpu"])


@pytest.mark.parametrize(
    ("system", "machine", "version", "said"),
    [
        ("Linux", "aarch64", "2.36", "Raspberry Pi"),
        ("Linux", "x86_64", "2.9", "glibc 2.28"),
        ("Linux", "x86_64", "", "glibc 2.28"),
        ("Darwin", "arm64", "21.6.0", "macOS 13"),
        ("Windows", "AMD64", "6.3.9600", "Windows 10"),
        ("Windows", "x86", "10.0.19045", "64-bit"),
        ("FreeBSD", "amd64", "14.0", "FreeBSD"),
        ("Linux", "x86_64", "2.28", ""),
        ("Darwin", "x86_64", "22.1.0", ""),
        ("Windows", "ARM64", "10.0.22631", ""),
    ],
)
def test_an_unsupported_system_is_told_so_before_pip_runs(installs, monkeypatch, system, machine, version, said):
    answers = {"system": system, "machine": machine, "version": version, "release": version}
    for name, value in (answers | {"libc_ver": ("glibc" if version else "", version)}).items():
        monkeypatch.setattr(platform, name, lambda value=value: value)
    if said:
        with pytest.raises(SystemExit, match=said):
            run.set_up("")
    else:
        run.set_up("")
    assert installs == ([] if said else [""])
