import h5py
import numpy as np
import pytest
from scipy.io import savemat

from cartoons import draw_eye, write_unityeyes
from gazeboard.errors import UserError
from gazeboard.tracking.geometry import to_vector
from gazeboard_training.data.batches import Sampler
from gazeboard_training.data.canvas import CANVAS_CENTRE_PX
from gazeboard_training.data.folders import open_eyes
from helpers import write_video

GAZE_DEG = np.array([18.0, -9.0])


def assert_irises_match_labels(store):
    """Whatever the publisher's scale and sides, the iris must lie where the label says."""
    for canvas, gaze_deg in zip(store.canvases(store.rows()), store.labels["gaze_deg"], strict=True):
        iris_px = np.argwhere(canvas < 60).mean(axis=0)[::-1]
        assert iris_px == pytest.approx(CANVAS_CENTRE_PX - gaze_deg * 44 / 120, abs=1.3)


def test_eye_crops(store):
    assert (len(store), len(store.rows(only=["1"])), len(store.rows(without=["1"]))) == (120, 40, 80)
    assert store.labels["partner"][:2].tolist() == [1, -1]
    assert_irises_match_labels(store)


def test_a_batch_links_each_eye_to_the_same_eye_of_the_same_person(store):
    batch = Sampler(store).draw(7, np.random.default_rng(0))
    assert batch.earlier_look.tolist() == [0, 0, -2, -2, 0, 0, -2]
    assert batch.starts_pair.tolist() == [True, False, True, False, True, False, False]


def test_unityeyes(tmp_path):
    store = open_eyes(write_unityeyes(tmp_path, [GAZE_DEG]))
    assert store.labels["gaze_deg"][0] == pytest.approx(GAZE_DEG)
    assert store.labels["head_deg"][0, 0] == pytest.approx(-5)
    assert_irises_match_labels(store)


def test_unityeyes_own_sample(data):
    labels = open_eyes(data / "format-samples" / "unityeyes").labels
    assert labels["gaze_deg"][:, 0] == pytest.approx(labels["head_deg"][:, 0], abs=1)  # these look straight ahead


@pytest.fixture
def mpiigaze(tmp_path):
    days, lists = tmp_path / "Data/Normalized/p00", tmp_path / "Evaluation Subset/sample list for eye image"
    days.mkdir(parents=True)
    lists.mkdir(parents=True)
    for day, frames in (("day01", 3), ("day02", 1)):
        side = {
            "image": np.stack([draw_eye(*GAZE_DEG, (60, 36), 54)] * frames),
            "gaze": np.stack([to_vector(GAZE_DEG)] * frames),
            "pose": np.radians([[0, 12, 0]] * frames),
        }
        names = np.array([[f"{number:04}.jpg"] for number in range(1, frames + 1)], dtype=object)
        savemat(days / f"{day}.mat", {"data": {"left": side, "right": side}, "filenames": names})
    (lists / "p00.txt").write_text("day01/0002.jpg right\r\nday02/0001.jpg left\r\n")
    return tmp_path


def test_mpiigaze_keeps_listed_frames_out_of_training(mpiigaze):
    train, test = open_eyes(mpiigaze), open_eyes(mpiigaze, test=True)
    assert (len(train), test.labels["mirrored"].tolist()) == (4, [True, False])
    assert test.labels["gaze_deg"] == pytest.approx(np.array([[-18, -9], [18, -9]]))
    assert test.labels["head_deg"][:, 0] == pytest.approx([-12, 12])
    assert_irises_match_labels(test)


@pytest.fixture
def eve(tmp_path):
    for person in ("train01", "val01"):
        step = tmp_path / person / "step007_image_x"
        step.mkdir(parents=True)
        gazes_deg = {"right": GAZE_DEG, "left": GAZE_DEG / 2}
        picture = np.hstack([draw_eye(*gaze_deg, (128, 128), 82) for gaze_deg in gazes_deg.values()])
        write_video(step / "webcam_c_eyes.mp4", [np.dstack([picture] * 3)] * 3)
        with h5py.File(step / "webcam_c.h5", "w") as file:
            for side, gaze_deg in gazes_deg.items():
                file[f"{side}_g_tobii/data"], file[f"{side}_h/data"] = (
                    np.radians([gaze_deg[::-1]] * 3),
                    np.zeros((3, 2)),
                )
                file[f"{side}_g_tobii/validity"], file[f"{side}_h/validity"] = [True, side == "left", False], [True] * 3
    return tmp_path


def test_eve_skips_invalid_labels_and_scores_on_val(eve):
    store = open_eyes(eve, test=True)
    assert set(store.labels["person"]) == {b"val01"}
    assert store.labels["gaze_deg"] == pytest.approx(np.array([[-18, -9], [9, -4.5], [9, -4.5]]))
    assert_irises_match_labels(store)


@pytest.mark.parametrize(("data_set", "missing"), [("eve", "webcam_c.h5"), ("mpiigaze", "p00.txt")])
def test_a_missing_file_is_named(request, data_set, missing):
    folder = request.getfixturevalue(data_set)
    for path in list(folder.rglob(missing)):
        path.unlink()
    with pytest.raises(UserError, match=missing):
        open_eyes(folder)


def test_a_wrong_folder_is_told_what_was_looked_for(tmp_path):
    with pytest.raises(UserError, match=r"index\.csv.*Data/Normalized"):
        open_eyes(tmp_path)
