"""Controls that are tied to the profile: each change applies and is saved at once."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QPushButton, QWidget

from gazeboard.profiles.profile import Profile, limits_of
from gazeboard.runtime.session import Session
from gazeboard.translation import tr
from gazeboard.ui.widgets.layout import button


def number_box(name: str, step: float, unit: str) -> QDoubleSpinBox:
    limits = limits_of(name)
    box = QDoubleSpinBox(
        decimals=int(step < 1), minimum=limits.lowest, maximum=limits.highest, singleStep=step, suffix=unit
    )
    box.setKeyboardTracking(False)  # half a number must not apply
    return box


class Form(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows = QFormLayout(self, verticalSpacing=9, horizontalSpacing=16)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setFormAlignment(Qt.AlignmentFlag.AlignTop)
        self.controls: dict[str, Any] = {}
        self._showers: dict[str, Callable[[Any], object]] = {}
        session.person_changed.connect(self.refresh)

    def choice(self, name: str, title: str, options: Mapping[Any, str]) -> None:
        box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(18)
        self.controls[name] = box
        self.offer(name, options)
        self.rows.addRow(title, box)

    def offer(self, name: str, options: Mapping[Any, str], choose: Callable[[Any], object] | None = None) -> None:
        """Replaces a choice's options. Whatever the profile holds is always among them."""
        box: QComboBox = self.controls[name]
        listed: list[Any] = []

        def show(value: Any) -> None:
            shown = {**options, value: options.get(value, getattr(value, "name", value))}
            listed[:] = shown
            box.clear()
            box.addItems([tr(text) if key in options else text for key, text in shown.items()])
            box.setCurrentIndex(listed.index(value))

        if name in self._showers:
            box.currentIndexChanged.disconnect()
        act = choose or (lambda value: self._session.change(**{name: value}))
        box.currentIndexChanged.connect(lambda number: act(listed[number]))
        self.tie(name, box, show)

    def number(self, name: str, title: str, step: float, unit: str) -> QDoubleSpinBox:
        box = number_box(name, step, unit)
        box.valueChanged.connect(lambda value: self._session.change(**{name: value}))
        self.tie(name, box, box.setValue)
        self.rows.addRow(title, box)
        return box

    def switch(self, name: str, title: str) -> None:
        box = QCheckBox(title)
        box.toggled.connect(lambda value: self._session.change(**{name: value}))
        self.tie(name, box, box.setChecked)
        self.rows.addRow("", box)

    def tie(self, name: str, control: QWidget, show: Callable[[Any], object]) -> None:
        self.controls[name], self._showers[name] = control, show
        with QSignalBlocker(control):
            show(getattr(self._session.profile, name))

    def reset_button(self, *more: str) -> QPushButton:
        def reset() -> None:
            self._session.change(**{name: getattr(Profile(), name) for name in (*self._showers, *more)})

        return button(tr("Reset this page"), reset)

    def refresh(self) -> None:
        for name, show in list(self._showers.items()):
            self.tie(name, self.controls[name], show)
