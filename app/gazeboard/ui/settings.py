"""The carer's settings. Each change applies at once."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QPushButton,
    QWidget,
)

from gazeboard.access.calibration import Calibration
from gazeboard.access.pointing import Thresholds
from gazeboard.access.routine import Routine
from gazeboard.profiles.profile import DWELL_RANGE_S, THRESHOLD_RANGE_DEG, Profile
from gazeboard.ui.layout import row
from gazeboard.ui.text import plain_label
from gazeboard.zones import Zone
from gazeboard_models import ShippedModel

_MODELS: dict[ShippedModel | Path, str] = {
    ShippedModel.ADAPTED: "Adapted to real eyes (non-commercial use only)",
    ShippedModel.RENDERS_ONLY: "Trained on renders only (any use)",
}
_ROUTINES = {Routine.FULL: "Calibrate (18 s)", Routine.TOP_UP: "Top up", Routine.RECENTRE: "Re-centre (2 s)"}
_UNTOUCHED_MS = 120_000  # the patient cannot speak while this is open, so it closes by itself if left


class SettingsDialog(QDialog):
    changed = Signal(Profile)
    calibration_wanted = Signal(Routine)

    def __init__(self, profile: Profile, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self._profile = profile
        self.untouched = QTimer(self, singleShot=True, interval=_UNTOUCHED_MS)
        self.untouched.timeout.connect(self.accept)
        self.untouched.start()
        self.dwell = self._number(profile.dwell_s, DWELL_RANGE_S, 0.1, "", " s")
        self.thresholds = {
            zone: self._number(getattr(profile.thresholds, f"{zone}_deg"), THRESHOLD_RANGE_DEG, 0.5, f"{zone} ", "°")
            for zone in Zone
        }
        self.model = QComboBox()
        self._models = dict(_MODELS)
        self._models.setdefault(profile.model, f"Their own: {profile.model_path.name}")
        self.model.addItems(list(self._models.values()))
        self.model.setCurrentText(self._models[profile.model])
        self.model.currentIndexChanged.connect(self._announce)
        self.movable = {zone: QCheckBox(zone.value) for zone in Zone}
        for zone, box in self.movable.items():
            box.setChecked(zone in profile.movable)
            box.toggled.connect(self._announce)
        self.routines = {routine: QPushButton(text, autoDefault=False) for routine, text in _ROUTINES.items()}
        for routine, button in self.routines.items():
            button.clicked.connect(lambda _=False, routine=routine: self._calibrate(routine))
        self.forget = QPushButton("Forget", autoDefault=False)
        self.forget.clicked.connect(self._forget_calibration)
        done = QPushButton("Back to the board", default=True)
        done.clicked.connect(self.accept)

        form = QFormLayout(self, verticalSpacing=16, horizontalSpacing=24)
        form.setContentsMargins(28, 28, 28, 28)
        form.addRow("Time to select", self.dwell)
        form.addRow("How far to look", row(*self.thresholds.values()))
        form.addRow("Gaze model", self.model)
        form.addRow("Eyes can move", row(*self.movable.values()))
        form.addRow("Calibration", row(*self.routines.values(), self.forget))
        form.addRow("", plain_label("Calibration is optional. It is kept only when it helps.", "quiet"))
        form.addRow(done)
        self._enable_buttons()

    def _number(self, value: float, limits: tuple[float, float], step: float, before: str, unit: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(
            decimals=1, minimum=limits[0], maximum=limits[1], singleStep=step, prefix=before, suffix=unit
        )
        box.setValue(value)
        box.setKeyboardTracking(False)  # half a number must not apply
        box.valueChanged.connect(self._announce)
        return box

    def _announce(self) -> None:
        self._profile = Profile(
            dwell_s=self.dwell.value(),
            thresholds=Thresholds(**{f"{zone}_deg": box.value() for zone, box in self.thresholds.items()}),
            model=list(self._models)[self.model.currentIndex()],
            movable=tuple(zone for zone, box in self.movable.items() if box.isChecked()),
            calibrations=self._profile.calibrations,
        )
        self._enable_buttons()
        self.untouched.start()
        self.changed.emit(self._profile)

    def _enable_buttons(self) -> None:
        is_calibrated = bool(self._profile.calibration.fixations)
        self.routines[Routine.FULL].setEnabled(bool(self._profile.movable))
        self.routines[Routine.TOP_UP].setEnabled(is_calibrated and bool(self._profile.movable))
        self.forget.setEnabled(is_calibrated)

    def _forget_calibration(self) -> None:
        self._profile = self._profile.calibrated(Calibration())
        self._announce()

    def _calibrate(self, routine: Routine) -> None:
        self.accept()
        self.calibration_wanted.emit(routine)
