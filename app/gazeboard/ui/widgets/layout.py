"""Short forms for Qt's widgets and layouts."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLabel, QLayout, QPushButton, QVBoxLayout, QWidget

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A number is its share of the spare room, and None is empty space that takes some."""
Box = TypeVar("Box", bound=QBoxLayout)
HAND_EVENTS = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin)
"""What shows that a carer is at the computer."""


def row(*parts: Part, on: QWidget | None = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(on) if on else QHBoxLayout(), parts)


def column(*parts: Part, on: QWidget | None = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(on) if on else QVBoxLayout(), parts)


def _filled(box: Box, parts: tuple[Part, ...]) -> Box:
    box.setSpacing(10)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box


def label(text: str = "", style: str = "") -> QLabel:
    """Its text is never read as markup."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    made.setObjectName(style)
    return made


def button(text: str, action: Callable[[], object] | None = None, style: str = "") -> QPushButton:
    """It takes no focus from a click, or the patient's switch, which is a key, would press it again."""
    made = QPushButton(text)
    made.setObjectName(style)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if action:
        made.clicked.connect(lambda: action())
    return made
