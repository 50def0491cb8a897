"""What keeps the papers' experiments from measuring an accident."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from gazeboard.tracking.gaze.network import EyeReadings
from gazeboard_training import stages
from gazeboard_training.data.batches import Sampler
from gazeboard_training.data.canvas import framed_eye, plain_crops
from gazeboard_training.data.domains import Bordered, LabelsHidden, Unlabelled
from gazeboard_training.data.folders import pack
from gazeboard_training.evaluate import evaluate
from gazeboard_training.methods.loop import Run
from gazeboard_training.methods.objectives import supervised_losses
from gazeboard_training.networks.files import new_network
from gazeboard_training.reproduce.conjugate import labelled_rows
from gazeboard_training.reproduce.table import Table, Trial


def test_adaptation_sees_the_very_crops_that_are_scored(store):
    scored = {crop.tobytes() for crop in plain_crops(store.canvases(store.rows()))}
    assert {crop.tobytes() for crop in Unlabelled(store).crops(20, np.random.default_rng(0)).numpy()} <= scored


def test_the_source_is_given_the_targets_repeated_border(store):
    rng = np.random.default_rng(0)
    labels = {"person": "p", "is_right": False, "gaze_deg": np.zeros(2), "head_deg": np.zeros(2)}
    eyes = ([framed_eye(rng.integers(256, size=(28, 48), dtype=np.uint8), eye_width_px=44, **labels)] for _ in range(4))
    border_px = Unlabelled(pack(eyes, "")).border_px()
    assert border_px == (4, 6)
    crops = Bordered(Sampler(store), border_px).draw(8, rng).crops
    assert (crops[:, :4] == crops[:, 4:5]).all() and (crops[:, :, -6:] == crops[:, :, -7:-6]).all()
    assert (crops[:, 5] != crops[:, 4]).any()


def test_pairs_with_hidden_labels_teach_through_the_conjugate_loss_alone(store):
    batch, network = LabelsHidden(Sampler(store)).draw(16, np.random.default_rng(0)), new_network("kee", 0)
    losses = supervised_losses(network, network.layers(batch.crops), batch, beta=0.5)
    assert losses["gaze"] == 0 < losses["conjugate"]


def test_a_label_budget_is_whole_pairs_of_the_people_allowed(store):
    allowed = store.rows(without=["0"])
    few, more = (labelled_rows(store, allowed, labels, seed=1) for labels in (10, 30))
    assert (len(few), len(more)) == (10, 30)
    assert set(few) <= set(more) <= set(allowed)
    assert store.labels["partner"][few].tolist() == [1, -1] * 5


def test_a_frozen_encoder_stays_as_it_was(store, tmp_path):
    start = new_network("kee", 0)
    fitted = stages.fit(start, [(Sampler(store), 1)], Run(tmp_path, 3, 8), 1e-2, frozen_encoder=True)
    moved = {
        name for name, weights in fitted.state_dict().items() if not torch.equal(weights, start.state_dict()[name])
    }
    assert {name.partition(".")[0] for name in moved} == {"gv_mlp"}


def test_a_row_gives_the_spread_over_seeds_with_and_without_each_eyes_offset(store):
    def score(offset_deg):
        def read(crops, _):
            gaze_deg = store.labels["gaze_deg"] + (0, offset_deg)
            return EyeReadings(gaze_deg, np.ones_like(gaze_deg), *[None] * 3)

        return evaluate(read, store, store.rows())

    trial = Trial({}, "")
    (row,) = Table.of("small", [replace(trial, scores={"a": score(deg)}) for deg in (2, 3, 4)], {}).rows
    assert (row.error_deg, row.spread_deg, row.without_offset_deg) == pytest.approx((3, 1, 0), abs=0.03)
