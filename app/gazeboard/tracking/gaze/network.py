"""Runs a gaze network with ONNX Runtime, on CUDA when that really works and else on the CPU."""

import os

# Must come before the import, which otherwise stores a device id and reports to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime

from gazeboard.arrays import Floats, Picture
from gazeboard.errors import UserError
from gazeboard.tracking.gaze.normalisation import CROP_SIZE_PX

onnxruntime.disable_telemetry_events()
onnxruntime.set_default_logger_severity(4)

INPUTS = ("crops", "head_deg")
OUTPUTS = ("gaze_deg", "error_deg", "lid_gap_mm", "pupil_px", "covered")
_CUDA = "CUDAExecutionProvider"
_CPU = "CPUExecutionProvider"


@dataclass(frozen=True)
class EyeReadings:
    """One row for each crop, in that crop's own terms."""

    gaze_deg: Floats
    error_deg: Floats
    lid_gap_mm: Floats
    pupil_px: Floats
    covered: Floats
    """The probability that something hides the eye. Such an eye also reads as shut."""


class GazeNetwork:
    def __init__(self, model: Path) -> None:
        if not model.is_file():
            raise UserError(f"There is no model file {model}.")
        self._model = model
        self._wants_cuda = _CUDA in onnxruntime.get_available_providers()
        try:
            self._start(_CUDA if self._wants_cuda else _CPU)
        except UserError:
            self._start(_CPU)

    @property
    def provider(self) -> str:
        return "GPU (CUDA)" if self._is_on_cuda else "CPU, as the GPU failed" if self._wants_cuda else "CPU"

    def read(self, crops: Picture, head_deg: Floats) -> EyeReadings:
        inputs = dict(zip(INPUTS, (crops, head_deg.astype(np.float32)), strict=True))
        try:
            answers = dict(zip(self._outputs, self._session.run(self._outputs, inputs), strict=True))
        except Exception:  # a driver can be lost in sleep
            if not self._is_on_cuda:
                raise
            self._start(_CPU)
            return self.read(crops, head_deg)
        answers.setdefault("covered", np.zeros(len(crops)))  # a model need not have this output
        return EyeReadings(**answers)

    def _start(self, provider: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a pool spins between frames, and costs more than the network
        try:
            if provider == _CUDA:
                onnxruntime.preload_dlls()  # finds CUDA libraries that pip installed
            self._session = onnxruntime.InferenceSession(self._model, options, providers=[provider])
            self._session.disable_fallback()  # its own would be silent
            # Asked of the session: the GPU build lists CUDA even where it cannot use it.
            self._is_on_cuda: bool = self._session.get_providers()[0] == _CUDA
            self._outputs = [output.name for output in self._session.get_outputs() if output.name in OUTPUTS]
            trial = self.read(np.zeros((2, *CROP_SIZE_PX[::-1]), np.uint8), np.zeros((2, 2)))
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise UserError(f"{self._model} is damaged, or is not a Gazeboard gaze model.") from error
        if trial.gaze_deg.shape != (2, 2) or not np.isfinite(trial.gaze_deg).all():
            raise UserError(f"{self._model} is damaged: it does not answer with angles.")
        self.reads_lids = bool(np.isfinite(trial.lid_gap_mm).all())


def open_for_tracking(model: Path) -> GazeNetwork:
    network = GazeNetwork(model)
    if not network.reads_lids:
        raise UserError(f"{model} cannot tell a closed eye from an open one, so it can only be evaluated.")
    return network
