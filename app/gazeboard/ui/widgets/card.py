"""A screen with one panel in its middle, in large text, since it may be read from beside the bed."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from gazeboard.ui.widgets.layout import Part, column, row

_LINES_IN_THE_WINDOW = 32  # 24 px on a screen 768 pixels high


class Card(QWidget):
    def __init__(self, *parts: Part) -> None:
        super().__init__()
        panel = QFrame()
        panel.setObjectName("card")
        inside = column(*parts, on=panel)
        inside.setContentsMargins(28, 24, 28, 24)
        inside.setSpacing(22)
        row(None, (column(None, panel, None), 5), None, on=self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setStyleSheet(f"QWidget {{ font-size: {round(self.window().height() / _LINES_IN_THE_WINDOW)}px; }}")
