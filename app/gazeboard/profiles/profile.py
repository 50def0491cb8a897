"""One person's settings and calibration. It holds no picture and no word that they said."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from gazeboard.access.calibration import Calibration
from gazeboard.access.pointing import Thresholds
from gazeboard.zones import Zone
from gazeboard_models import ShippedModel

DWELL_RANGE_S = (0.5, 5.0)
THRESHOLD_RANGE_DEG = (2.0, 24.0)


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format_version: Literal[1] = 1
    dwell_s: float = Field(default=1.2, ge=DWELL_RANGE_S[0], le=DWELL_RANGE_S[1])
    thresholds: Thresholds = Thresholds()
    model: ShippedModel | Path = Field(default=ShippedModel.ADAPTED, union_mode="left_to_right")
    """A path is a model of the person's own."""
    movable: tuple[Zone, ...] = tuple(Zone)
    """The directions in which the person can look. Calibration asks for no others."""
    calibrations: dict[str, Calibration] = {}
    """Each corrects one model's errors."""

    @property
    def model_path(self) -> Path:
        return self.model if isinstance(self.model, Path) else self.model.path

    @property
    def calibration(self) -> Calibration:
        return self.calibrations.get(str(self.model), Calibration())

    def calibrated(self, calibration: Calibration) -> "Profile":
        return self.model_copy(update={"calibrations": self.calibrations | {str(self.model): calibration}})

    @field_validator("thresholds")
    @classmethod
    def _within_reach(cls, thresholds: Thresholds) -> Thresholds:
        lowest_deg, highest_deg = THRESHOLD_RANGE_DEG
        if not all(lowest_deg <= angle_deg <= highest_deg for angle_deg in vars(thresholds).values()):
            raise ValueError(f"each must be from {lowest_deg:g} to {highest_deg:g} degrees")
        return thresholds
