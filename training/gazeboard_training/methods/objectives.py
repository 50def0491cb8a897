"""What each network is trained to get right on labelled eyes."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from gazeboard.tracking.geometry import to_vector
from gazeboard_training.data.batches import SHUT_GAP_MM, Batch
from gazeboard_training.methods.losses import (
    conjugate_consistency_loss,
    known_mean,
    l2_distance_loss,
    unit_vector_loss,
)
from gazeboard_training.networks.base import UNIT_DEG, GazeNet, Layers, Reading
from gazeboard_training.networks.kee import KeeNet
from gazeboard_training.networks.lahiri import LahiriNet

USUAL_MOVEMENT_SHARE = 0.5  # a choice: where the gaze is counts as much as how it moves


def supervised_losses(
    network: GazeNet, layers: Layers, batch: Batch, beta: float, movement_share: float = USUAL_MOVEMENT_SHARE
) -> dict[str, Tensor]:
    """Terms to add up, already weighted. `beta` weights the conjugate loss."""
    earlier = torch.arange(len(batch.crops), device=batch.crops.device) + batch.earlier_look
    reading = network.answer(layers, _as_a_tracker_sees(batch.head_deg, earlier))
    is_open = ~(batch.lid_gap_mm < SHUT_GAP_MM)  # real eyes have no measured gap, and are open
    scored = is_open & batch.gaze_deg.isfinite().all(dim=1)
    gaze, truth_deg = reading.gaze_deg / UNIT_DEG, batch.gaze_deg.nan_to_num()
    losses = {}
    if isinstance(network, LahiriNet):
        truth = torch.from_numpy(to_vector(truth_deg.cpu().numpy())).to(gaze)
        losses["gaze"] = known_mean(unit_vector_loss(layers["FC3"].float(), truth), scored)
    elif isinstance(network, KeeNet):  # equation 4 counts both eyes of a pair
        losses["gaze"] = 2 * known_mean(l2_distance_loss(gaze, truth_deg / UNIT_DEG), scored)
    else:
        # Neutral and calibration remove a person's constant error, so how the answer moves matters as much as
        # where it is. Trained on absolute error alone, a network shrinks movement to hedge against faces that differ.
        miss = gaze - truth_deg / UNIT_DEG
        both_scored = scored & scored[earlier] & (batch.earlier_look < 0)
        losses["gaze"] = (1 - movement_share) * known_mean(miss.norm(dim=1), scored & ~batch.has_own_offset)
        losses["movement"] = movement_share * known_mean((miss - miss[earlier]).norm(dim=1), both_scored)
        losses |= _extra_targets(reading, batch, earlier, both_scored)
    if beta:
        both_open = batch.starts_pair & is_open & is_open.roll(-1)
        losses["conjugate"] = beta * known_mean(conjugate_consistency_loss(gaze, gaze.roll(-1, dims=0)), both_open)
    return losses


def _as_a_tracker_sees(head_deg: Tensor, earlier: Tensor) -> Tensor:
    """A face mesh's pose is off by a gain and a personal offset, more so in pitch, and some data has none."""
    noise_deg = torch.randn_like(head_deg) * head_deg.new_tensor([4.0, 7.0])
    seen_deg = head_deg * (1 + 0.12 * torch.randn_like(head_deg)) + noise_deg[earlier] + torch.randn_like(head_deg)
    withheld = torch.rand_like(head_deg[:, :1]) < head_deg.new_tensor([0.2, 0.45])
    return seen_deg.masked_fill(withheld[earlier], torch.nan)


def _extra_targets(reading: Reading, batch: Batch, earlier: Tensor, both_scored: Tensor) -> dict[str, Tensor]:
    def distance(answer: Tensor | None, truth: Tensor) -> Tensor:
        assert answer is not None
        return known_mean((answer - truth.nan_to_num()).abs(), truth.isfinite())

    # The error that it learns to expect is that of a movement between two looks, so a person's offset is no part of it.
    miss_deg = reading.gaze_deg.detach() - batch.gaze_deg.nan_to_num()
    expected_deg = ((reading.error_deg**2 + reading.error_deg[earlier] ** 2) / 2).sqrt()
    laplace = (miss_deg - miss_deg[earlier]).abs() / expected_deg + expected_deg.log()
    has_movement = batch.gaze_deg.isfinite() & batch.gaze_deg[earlier].isfinite() & (batch.earlier_look < 0)[:, None]
    # The app measures the pupil against the skull, so there too it is the movement that matters.
    miss_px = reading.pupil_px - batch.landmarks_px[:, 0].nan_to_num()
    both_known = both_scored & (batch.landmarks_px + batch.landmarks_px[earlier])[:, 0, 0].isfinite()
    # Shut eyes are rare, so a network would otherwise call a doubtful one open, and a long blink would be missed.
    is_shut = (batch.lid_gap_mm < SHUT_GAP_MM) & ~batch.is_covered
    # The weights were set by hand, to bring each term to about the size of the gaze loss or less.
    return {
        "shut": 0.02 * known_mean((reading.lid_gap_mm - batch.lid_gap_mm.nan_to_num()).abs(), is_shut),
        "pupil": 0.35 * known_mean((miss_px - miss_px[earlier]).norm(dim=1), both_known),
        "doubt": 0.15 * known_mean(laplace, has_movement),
        "covered": 0.5 * binary_cross_entropy_with_logits(reading.covered_logit, batch.is_covered.float()),
        "shape": 0.08 * distance(reading.lid_gap_mm, batch.lid_gap_mm)
        + 0.25 * distance(reading.landmarks_px, batch.landmarks_px)
        + 0.01 * distance(reading.head_deg, batch.head_deg),
    }
