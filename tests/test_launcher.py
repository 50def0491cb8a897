import subprocess
import sys

import pytest
import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """A project with a real, empty environment, whose pip commands are noted and not run."""
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / ".venv")
    (tmp_path / "pyproject.toml").write_text("first")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    monkeypatch.setattr(run, "create_environment", lambda: None)
    noted = []
    monkeypatch.setattr(run, "pip", lambda *arguments: noted.append(" ".join(arguments)))
    return noted


def test_the_board_gets_no_extras_and_is_set_up_once(installs, tmp_path):
    run.set_up("")
    run.set_up("")
    assert installs == [f"install --quiet --editable {tmp_path}"]
    run.set_up("dev")
    run.set_up("train")
    assert len(installs) == 2


def test_setting_up_again_keeps_the_gpu_build(installs, tmp_path):
    run.set_up("")
    (next(tmp_path.rglob("site-packages")) / "onnxruntime_gpu-1.22.0.dist-info").mkdir()
    (tmp_path / "pyproject.toml").write_text("second")
    run.set_up("")
    assert installs[-1].startswith("install onnxruntime-gpu")
