import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time

import cv2
import numpy as np
import pytest

from gazeboard.boards.board_set import bedside
from gazeboard.boards.editing import Edit
from gazeboard.capture.recordings import video
from gazeboard.capture.virtual_patient import FPS, perform
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import People
from gazeboard.zones import CENTRE, DIRECTIONS, ZONE_POINTS, Zone
from helpers import assert_refused, command, write_video

SCRIPT = [("centre", 2), *((zone, 1) for zone in DIRECTIONS), ("closed", 1), ("centre", 1), (Zone.RIGHT, 3)]


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("clip") / "patient ü.avi", (frame.picture for frame in perform(SCRIPT)))


def replayed(path, *options):
    result = command("replay", path, *options)
    assert (result.returncode, result.stderr) == (0, "")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert all({"t", "event"} <= set(event) for event in events)
    return [
        (event["zone"], event["label"]) if event["event"] == "selected" else event["text"]
        for event in events
        if event["event"] in ("selected", "spoken")
    ]


def tracked(source, out, *options):
    result = command("track", source, "--out", out, *options)
    assert (result.returncode, result.stderr) == (0, "")
    return list(csv.DictReader(out.read_text().splitlines()))


def test_replay_prints_what_was_selected_and_spoken(clip):
    assert replayed(clip) == [("right", "No"), "No."]


def test_replay_uses_a_profiles_settings_and_boards_and_never_writes_to_it(clip, tmp_path):
    edit = Edit(bedside(), "home.obf", "en")
    edit.change(1, {"label": "Never", "vocalization": "Never again."})
    file = People(tmp_path).file("Bed 4")
    file.save(Person(Profile(dwell_s=1.4, screen_cm=(30, 17)), edit.boards))
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.iterdir()}
    assert replayed(clip, "--profile", file.path) == [("right", "Never"), "Never again."]
    assert {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.iterdir()} == before
    assert_refused(command("replay", clip, "--profile", tmp_path / "nobody.gazeboard"), "nobody")


def test_track_calibrates_and_never_looks_ahead(clip, tmp_path):
    poses = [pose for pose, seconds in SCRIPT[:5] for _ in range(seconds * FPS)]
    lines = [
        "frame,x,y",
        *("{},{},{}".format(frame, *ZONE_POINTS.get(pose, CENTRE)) for frame, pose in enumerate(poses)),
    ]
    (tmp_path / "targets.csv").write_text("\n".join(lines))
    rows = tracked(clip, tmp_path / "all.csv", "--calibrate", tmp_path / "targets.csv")
    assert list(rows[0]) == ["frame", "yaw_deg", "pitch_deg", "x", "y", "cpu_ms"]
    assert (len(rows), rows[200]["x"]) == (330, "")
    assert (float(rows[-1]["x"]), float(rows[-1]["y"])) == pytest.approx(ZONE_POINTS[Zone.RIGHT], abs=0.1)
    shorter = write_video(tmp_path / "short.avi", (frame.picture for frame in perform(SCRIPT[:-1])))
    fewer = tracked(shorter, tmp_path / "fewer.csv", "--calibrate", tmp_path / "targets.csv")
    assert [row["x"] for row in fewer] == [row["x"] for row in rows[:240]]


def test_stills_do_not_affect_each_other(tmp_path):
    for name, pose in enumerate([Zone.LEFT, Zone.RIGHT, Zone.LEFT]):
        cv2.imwrite(str(tmp_path / f"{name}.png"), next(perform([(pose, 1)])).picture)
    first, second, third = (float(row["yaw_deg"]) for row in tracked(tmp_path, tmp_path / "out.csv"))
    assert first == third < 0 < second


@pytest.mark.parametrize("before", [["replay"], ["track", "--out", "out.csv"], ["--video"]], ids=str)
@pytest.mark.parametrize("content", [None, b"", b"not really\n" * 99], ids=["missing", "empty", "broken"])
@pytest.mark.parametrize("bad", ["bad.mp4", "bad.onnx"])
def test_a_bad_video_or_model_gets_one_line(clip, tmp_path, before, content, bad):
    if content is not None:
        (tmp_path / bad).write_bytes(content)
    arguments = [bad] if bad.endswith("mp4") else [clip, "--model", bad]
    assert_refused(command(*before, *arguments, cwd=tmp_path), bad)
    assert not (tmp_path / "out.csv").exists()


def test_a_video_cut_short_loses_no_earlier_track(clip, tmp_path):
    (tmp_path / "cut.avi").write_bytes(clip.read_bytes()[: clip.stat().st_size // 5])
    (tmp_path / "out.csv").write_text("earlier")
    assert_refused(command("track", "cut.avi", "--out", "out.csv", cwd=tmp_path), "damaged")
    assert (tmp_path / "out.csv").read_text() == "earlier"


def test_the_board_imports_no_torch_and_opens_with_no_sound():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from gazeboard.access.screen import Screen
from gazeboard.ui.app import People, Session, Window, forget_opencvs_qt
forget_opencvs_qt()
app = QApplication()
window = Window(Session(People(), None, Screen()))
window.canvas.pressed.emit(window.session.view.method.zones[0])
while "No sound" not in window.bar.problems.text():
    app.processEvents()
print(window.bar.problems.text(), window.canvas.view.message, "torch" in sys.modules)
window.close()
"""
    silent = os.environ | {"PULSE_SERVER": "unix:no-such-socket"}
    printed = subprocess.run(
        [sys.executable, "-c", script], env=silent, capture_output=True, text=True, timeout=60
    ).stdout
    assert "No sound" in printed
    assert printed.endswith("Yes. False\n")


def test_a_real_look_to_the_right_selects_right_once(data):
    assert replayed(data / "look" / "center_left_center.mp4") == [("right", "No"), "No."]


def test_its_mirror_image_selects_left(data, tmp_path):
    frames = list(video(data / "look" / "center_left_center.mp4"))
    mirrored = write_video(tmp_path / "m.mp4", (np.fliplr(frame.picture) for frame in frames), 1 / frames[1].time_s)
    assert replayed(mirrored) == [("left", "Yes"), "Yes."]


def test_a_real_look_ahead_selects_nothing(data):
    assert replayed(data / "look" / "center_focus.mp4") == []


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_a_real_look_is_heard_from_a_real_window(data, heard_s):
    line = ["xvfb-run", "-a", sys.executable, "-m", "gazeboard", "--video", data / "look" / "center_left_center.mp4"]
    with subprocess.Popen(line, env=os.environ | {"QT_QPA_PLATFORM": "xcb"}, start_new_session=True) as app:
        deadline_s = time.monotonic() + 60
        while heard_s() < 0.15 and app.poll() is None and time.monotonic() < deadline_s:
            time.sleep(0.2)
        os.killpg(app.pid, signal.SIGTERM)
    assert heard_s() >= 0.15
