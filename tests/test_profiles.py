from pathlib import Path

import pytest

from gazeboard.access.calibration import Calibration, Fixation
from gazeboard.errors import UserError
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import ProfileFile
from gazeboard_models import ShippedModel

CALIBRATION = Calibration(((0.8, 0.0), (0.1, 0.6)), (1.0, 2.0), (Fixation((1.0, 2.0), (3.0, 4.0)),))


@pytest.mark.parametrize("model", [ShippedModel.RENDERS_ONLY, Path("own.onnx").absolute()])
def test_a_saved_profile_opens_whole(tmp_path, model):
    profile = Profile(dwell_s=2.0, model=model).calibrated(CALIBRATION)
    ProfileFile("Bed 4", tmp_path).save(profile)
    assert ProfileFile(" bed 4", tmp_path).load() == profile


def test_a_calibration_belongs_to_one_model():
    profile = Profile().calibrated(CALIBRATION)
    assert profile.model_copy(update={"model": ShippedModel.RENDERS_ONLY}).calibration == Calibration()


@pytest.mark.parametrize("name", ["../up", "a/b", "床", "C:\\x"])
def test_any_name_stays_in_the_folder(tmp_path, name):
    ProfileFile(name, tmp_path).save(Profile())
    assert [path.is_file() for path in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "JSON"), ('{"format_version": 2}', "newer"), ('{"dwell_s": 0}', "dwell_s"), ('{"dwel_s": 1}', "dwel_s")],
)
def test_a_profile_that_cannot_be_opened_is_never_replaced(tmp_path, text, cause):
    file = ProfileFile("default", tmp_path)
    file.path.write_text(text)
    with pytest.raises(UserError, match=cause):
        file.load()
    with pytest.raises(UserError):
        file.save(Profile())
    assert file.path.read_text() == text
