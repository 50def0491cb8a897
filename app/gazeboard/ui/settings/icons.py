"""Picks an icon by searching its name."""

import qtawesome
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from gazeboard.ui.widgets.layout import button, column, row
from gazeboard.ui.widgets.symbols import glyphs

_MOST_SHOWN = 120


class IconPicker(QDialog):
    picked = Signal(str)

    def __init__(self, parent: QWidget, query: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose an icon")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(720, 480)
        self.search = QLineEdit(placeholderText="Search in English, such as “water”")
        self.found = QListWidget()
        self.found.setViewMode(QListWidget.ViewMode.IconMode)
        self.found.setIconSize(QSize(48, 48))
        self.found.setGridSize(QSize(130, 90))
        self.found.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.found.setMovement(QListWidget.Movement.Static)
        self.found.itemClicked.connect(lambda item: self._pick(f"mdi6.{item.text()}"))
        column(
            self.search,
            self.found,
            row(button("No icon", lambda: self._pick("")), None, button("Cancel", self.reject)),
            on=self,
        )
        self.search.textChanged.connect(self._find)
        self.search.setText(query)
        self.search.selectAll()

    def _find(self, query: str) -> None:
        words = query.lower().split()
        scored = [(-sum(len(word) for word in words if word in name[5:]), len(name), name) for name in glyphs()]
        self.found.clear()
        for score, _, name in sorted(scored)[:_MOST_SHOWN]:
            if score:
                QListWidgetItem(qtawesome.icon(name, color=self.palette().text().color()), name[5:], self.found)

    def _pick(self, name: str) -> None:
        self.picked.emit(name)
        self.accept()
