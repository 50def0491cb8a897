"""The shipped gaze networks. MODEL_CARD.md says how each was made, and on what terms it may be used."""

from enum import StrEnum
from importlib.resources import files
from pathlib import Path


class ShippedModel(StrEnum):
    ADAPTED = "adapted"
    RENDERS_ONLY = "renders-only"

    @property
    def path(self) -> Path:
        return Path(str(files(__name__) / f"{self.value}.onnx"))
