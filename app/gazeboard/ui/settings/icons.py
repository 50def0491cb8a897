"""Picks an icon by searching its name."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from gazeboard.translation import tr
from gazeboard.ui.widgets.drawings import drawings
from gazeboard.ui.widgets.layout import button, column, row
from gazeboard.ui.widgets.symbols import draw_icon, glyphs

_MOST_SHOWN = 120
_ICON_PX = 48


class IconPicker(QDialog):
    picked = Signal(str)

    def __init__(self, parent: QWidget, query: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Choose an icon"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(720, 480)
        self.search = QLineEdit(placeholderText=tr("Search in English, such as “water”"))
        self.found = QListWidget()
        self.found.setViewMode(QListWidget.ViewMode.IconMode)
        self.found.setIconSize(QSize(_ICON_PX, _ICON_PX))
        self.found.setGridSize(QSize(130, 90))
        self.found.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.found.setMovement(QListWidget.Movement.Static)
        self.found.itemClicked.connect(lambda item: self._pick(item.data(Qt.ItemDataRole.UserRole)))
        column(
            self.search,
            self.found,
            row(button(tr("No icon"), lambda: self._pick("")), None, button(tr("Cancel"), self.reject)),
            on=self,
        )
        self.search.textChanged.connect(self._find)
        self.search.setText(query)
        self.search.selectAll()

    def _find(self, query: str) -> None:
        words = query.lower().split()
        titles = {name: name.removeprefix("mdi6.") for name in (*glyphs(), *drawings())}
        matched = {name: sum(len(word) for word in words if word in title) for name, title in titles.items()}
        best = sorted(filter(matched.get, titles), key=lambda name: (-matched[name], len(titles[name]), name))
        self.found.clear()
        for name in best[:_MOST_SHOWN]:
            QListWidgetItem(self._drawn(name), titles[name], self.found).setData(Qt.ItemDataRole.UserRole, name)

    def _drawn(self, name: str) -> QIcon:
        pixmap = QPixmap(2 * _ICON_PX, 2 * _ICON_PX)  # sharp on a dense screen too
        pixmap.fill(Qt.GlobalColor.transparent)
        colours = self.found.palette()
        with QPainter(pixmap) as painter:
            draw_icon(
                painter, QRectF(pixmap.rect()), name, colours.text().color().name(), colours.base().color().name()
            )
        return QIcon(pixmap)

    def _pick(self, name: str) -> None:
        self.picked.emit(name)
        self.accept()
