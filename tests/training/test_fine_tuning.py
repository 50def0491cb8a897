"""What the default model's recipe rests on."""

import cv2
import numpy as np
import pytest
import torch

from gazeboard.capture.virtual_patient import perform
from gazeboard_models import ShippedModel
from gazeboard_training.data.batches import RowsByPerson, Sampler
from gazeboard_training.data.canvas import plain_crops
from gazeboard_training.data.folders import open_eyes, pack
from gazeboard_training.data.portraits import read_portraits
from gazeboard_training.data.redirect import redirect
from gazeboard_training.methods.objectives import supervised_losses
from gazeboard_training.networks.files import load_network, new_network
from gazeboard_training.networks.restore import restore


@pytest.fixture(scope="module")
def portraits(tmp_path_factory):
    folder = tmp_path_factory.mktemp("portraits")
    face = next(perform([("centre", 1)])).picture
    for name, picture in {"7_neutral": face, "7_smiling": face, "8_empty": face * 0}.items():
        cv2.imwrite(str(folder / f"{name}.png"), picture)
    return pack(read_portraits(sorted(folder.iterdir())), "no faces")


def test_portraits_are_grouped_by_person_and_one_with_no_face_is_left_out(portraits):
    assert portraits.labels["person"].tolist() == [b"7"] * 4


@pytest.mark.parametrize("turn_deg", [(0, -12), (0, 6), (8, 0)])
def test_a_warped_eye_is_read_as_turned_by_about_its_label(network, portraits, turn_deg):
    canvas = portraits.canvases(np.array([1]))[0]
    crops = plain_crops([canvas, redirect(canvas, np.array(turn_deg))])
    before_deg, after_deg = network.read(crops, np.zeros((2, 2))).gaze_deg
    assert after_deg - before_deg == pytest.approx(turn_deg, abs=3)


def test_a_restored_network_answers_as_its_file_does(network, portraits):
    batch = Sampler(portraits, redirected=True).draw(16, np.random.default_rng(0))
    inputs = batch.crops.numpy(), batch.head_deg.numpy()
    restored = restore(ShippedModel.ADAPTED.path, batch.crops).read(*inputs)
    for name, expected in vars(network.read(*inputs)).items():
        assert getattr(restored, name) == pytest.approx(expected, abs=0.01)


def test_a_run_saved_without_the_covered_layer_loads_and_calls_no_eye_covered(tmp_path, portraits):
    weights = {name: each for name, each in new_network("eye", 0).state_dict().items() if "covered" not in name}
    torch.save({"kind": "eye", "weights": weights}, tmp_path / "network.pt")
    crops = plain_crops(portraits.canvases(portraits.rows()))
    assert (load_network(tmp_path).read(crops, np.zeros((4, 2))).covered < 0.1).all()


def test_a_movement_is_never_one_frame_twice(cartoons):
    store = open_eyes(cartoons)
    firsts, seconds = RowsByPerson(store, store.rows()).two_of_each(500, np.random.default_rng(0))
    assert (firsts != seconds).all()
    assert (store.labels["person"][firsts] == store.labels["person"][seconds]).all()


@pytest.mark.parametrize("own_offsets", [False, True])
def test_a_constant_error_costs_nothing_only_where_people_have_their_own_offsets(cartoons, own_offsets):
    batch = Sampler(open_eyes(cartoons), own_offsets=own_offsets).draw(8, np.random.default_rng(0))
    network = new_network("eye", 0).eval()

    def loss():
        torch.manual_seed(0)
        return sum(supervised_losses(network, network.layers(batch.crops), batch, beta=0).values()).item()

    before = loss()
    batch.gaze_deg.add_(30)
    assert (loss() == pytest.approx(before, abs=1e-4)) == own_offsets
