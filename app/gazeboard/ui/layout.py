"""Short forms for Qt's layouts."""

from PySide6.QtWidgets import QHBoxLayout, QWidget


def row(*widgets: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    for widget in widgets:
        layout.addWidget(widget)
    return layout
