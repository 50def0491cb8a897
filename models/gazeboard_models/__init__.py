"""The shipped gaze networks. MODEL_CARD.md says how each was made."""

from enum import StrEnum
from importlib.resources import files
from pathlib import Path


class ShippedModel(StrEnum):
    ADAPTED = "adapted"
    RENDERS_ONLY = "renders-only"

    @property
    def path(self) -> Path:
        return Path(str(files(__name__) / f"{self.value}.onnx"))

    @property
    def edition(self) -> str:
        """Names these very weights. A calibration is kept under it, so it must change whenever they do."""
        return "adapted 2" if self is ShippedModel.ADAPTED else self.value
