import json
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
import torch

from cartoons import write_eye_crops, write_unityeyes
from gazeboard.capture.virtual_patient import perform
from gazeboard.tracking.gaze.network import open_for_tracking
from gazeboard_training.data.folders import open_eyes
from helpers import assert_refused, command, write_video

train = partial(command, module="gazeboard_training")
FEW_STEPS = ("--steps", 2, "--batch", 8)


def printed(*arguments):
    result = train(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_from_a_recording_to_a_model_of_ones_own(cartoons, tmp_path):
    clip = write_video(tmp_path / "own.avi", (frame.picture for frame in perform([("centre", 0.2), ("left", 0.2)])))
    printed("crops", clip, "--out", tmp_path / "own")
    labels = open_eyes(tmp_path / "own").labels
    assert (len(labels), np.isnan(labels["gaze_deg"]).all()) == (24, True)
    printed("fit", cartoons, "--out", tmp_path / "fit", *FEW_STEPS)
    printed(
        "adapt",
        tmp_path / "fit",
        "--source",
        cartoons,
        "--target",
        tmp_path / "own",
        "--out",
        tmp_path / "a",
        *FEW_STEPS,
    )
    printed("export", tmp_path / "a", "--out", tmp_path / "own.onnx")
    assert open_for_tracking(tmp_path / "own.onnx").reads_lids
    score = json.loads(printed("evaluate", cartoons, "--model", tmp_path / "own.onnx", "--json"))
    assert set(score) >= {"one_eye_deg", "two_eye_deg", "constant_deg"}
    assert set(score["per_person"]) == {"0", "1", "2"}
    assert_refused(train("fit", tmp_path / "own", "--out", tmp_path / "no"), "no gaze labels")


def test_two_processes_train_one_network(cartoons, tmp_path):
    script = tmp_path / "each.py"
    script.write_text(f"""
import os, torch
from pathlib import Path
from gazeboard_training import stages
from gazeboard_training.data.batches import Sampler
from gazeboard_training.data.folders import open_eyes
from gazeboard_training.methods.loop import Run
from gazeboard_training.networks.files import new_network
sources = [(Sampler(open_eyes(Path({str(cartoons)!r}))), 1)]
network = stages.fit(new_network("kee", 0), sources, Run(Path("run"), 3, 8), 1e-3)
torch.save(network.stages["C1"].state_dict(), os.environ["RANK"])
""")
    launch = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--local-addr=127.0.0.1",
        "--nproc-per-node=2",
    ]
    subprocess.run([*launch, script], cwd=tmp_path, check=True, timeout=200)
    first, second = (torch.load(tmp_path / rank) for rank in "01")
    assert torch.equal(first["0.weight"], second["0.weight"])
    assert not torch.equal(first["1.running_mean"], second["1.running_mean"])  # they saw different eyes
    assert (tmp_path / "run" / "network.pt").exists()


@pytest.mark.parametrize(
    ("paper", "methods"),
    [
        ("adaptation", ["source", "gan", "wgan", "gradient-reversal", "simgan", "simgan+wgan", "gan C5"]),
        ("conjugate", ["baseline", "representation", "representation+rsr", "consistency", "proposed"]),
    ],
)
def test_every_row_of_each_paper_runs(tmp_path, paper, methods):
    for name in ("mpii-p00-unlabelled", "mpii-p00-test", "columbia-train", "columbia-test"):
        write_eye_crops(tmp_path / name, pairs=8)
    write_unityeyes(tmp_path / "UnityEyes", [(10, 0), (0, 10), (-10, -5)])
    table = json.loads(printed("reproduce", paper, "--data", tmp_path, "--out", tmp_path / "runs", "--smoke", "--json"))
    assert [row["method"] for row in table["rows"]][: len(methods)] == methods
    assert all(0 < row["error_deg"] < 90 for row in table["rows"])
    assert len(list(tmp_path.glob("runs/*/*.png"))) == 1


def test_a_wrong_face_model_folder_gets_one_line(tmp_path):
    assert_refused(train("render", tmp_path, "--out", tmp_path / "out", "--pairs", 2), "generic_neutral_mesh.obj")


def test_the_recipe_runs_and_the_shipped_model_reads_its_renders(data, tmp_path):
    printed("rebuild", "adapted", "--data", data, "--out", tmp_path, "--smoke")
    assert open_for_tracking(tmp_path / "smoke" / "adapted.onnx").reads_lids
    score = json.loads(printed("evaluate", tmp_path / "renders-20", "--json"))
    assert score["two_eye_deg"] < score["constant_deg"] / 2
