"""What the demo offers when there is no camera."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from gazeboard.ui.text import plain_label


class DemoOffer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.patient = QPushButton("Watch a simulated patient ask for suction")
        self.pointer = QPushButton("Use the pointer in place of your gaze")
        self.camera = QPushButton("Go to the board, and wait for a camera")
        column = QVBoxLayout()
        column.setSpacing(18)
        column.addStretch()
        for text, style in (("No camera found", "title"), ("You can still see how Gazeboard works.", "large")):
            label = plain_label(text, style)
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(label)
        for button in (self.patient, self.pointer, self.camera):
            button.setObjectName("large")
            button.setAutoDefault(True)  # so that Enter presses it
            column.addWidget(button)
        column.addStretch()
        row = QHBoxLayout(self)
        row.addStretch(1)
        row.addLayout(column, 2)
        row.addStretch(1)
