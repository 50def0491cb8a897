import numpy as np
import pytest

from gazeboard.tracking.gaze.blinks import LidWatch, visible_gap_mm
from gazeboard.tracking.gaze.fusion import EyeFusion, conjugate_average
from gazeboard.tracking.smoothing import AdaptiveSmoother

BOTH, ERRORS_DEG = np.array([True, True]), np.full((2, 2), 3.0)
SQUINT_DEG = np.array([[14.0, 2.0], [6.0, 0.0]])


def settled():
    fusion = EyeFusion()
    for _ in range(60):
        fused = fusion.fuse(SQUINT_DEG, ERRORS_DEG, BOTH, 1 / 30)
    return fusion, fused


def test_the_surer_eye_counts_for_more():
    assert conjugate_average(np.array([[10.0, 0], [0, 10]]), np.array([[1.0, 1], [2, 1]])) == pytest.approx([8, 5])


@pytest.mark.parametrize("usable", [(True, False), (False, True)])
def test_losing_an_eye_does_not_move_the_estimate(usable):
    fusion, before = settled()
    after = fusion.fuse(np.where(np.array(usable)[:, None], SQUINT_DEG, -40), ERRORS_DEG, np.array(usable), 1 / 30)
    assert after.angles_deg == pytest.approx(before.angles_deg)


def test_eyes_that_disagree_lower_the_confidence():
    fusion, before = settled()
    after = fusion.fuse(SQUINT_DEG + np.array([[12, 0], [-12, 0]]), ERRORS_DEG, BOTH, 1 / 30)
    assert after.confidence < before.confidence / 2


def test_the_error_grows_when_an_eye_drops_out():
    fusion, before = settled()
    assert fusion.fuse(SQUINT_DEG, ERRORS_DEG, np.array([True, False]), 1 / 30).error_deg[0] > 1.4 * before.error_deg[0]


def test_a_covered_eye_has_no_gap_and_the_other_can_still_blink():
    gaps_mm, right_covered = np.array([0.5, 1.0]), np.array([0.9, 0.1])
    assert visible_gap_mm(gaps_mm, right_covered, np.array([True, False])) is None
    assert visible_gap_mm(gaps_mm, right_covered, BOTH) == 1.0


def test_lids_that_are_still_rising_after_a_blink_are_not_read():
    lids = LidWatch()
    readable = [lids.readable(np.array([gap_mm] * 2), 1 / 30).all() for gap_mm in (9, 9, 4, 1, 1, 1, 4, 6, 7, 8.5)]
    assert readable == [True, True, *[False] * 7, True]


def test_falling_lids_are_not_read_but_lids_that_stay_low_are():
    lids = LidWatch()
    assert lids.readable(np.array([9.0, 9.0]), 1 / 30).all()
    readable = [lids.readable(np.array([5.5, 5.5]), 1 / 30).all() for _ in range(30)]
    assert (readable[0], readable[12]) == (False, True)
    assert lids.readable(np.array([1.0, 5.5]), 1 / 30).tolist() == [False, True]


def test_smoothing_calms_noise():
    smoother, noise = AdaptiveSmoother(0.25, 2.0), np.random.default_rng(0).normal(0, 0.7, (300, 2))
    assert np.std([smoother.update(value, number / 30) for number, value in enumerate(noise)]) < 0.35
