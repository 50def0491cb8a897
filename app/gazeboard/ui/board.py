"""The patient's screen: four tiles round the centre, with the carer's notices and buttons in the corners."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from gazeboard.arrays import Picture
from gazeboard.engine import Engine
from gazeboard.events import State
from gazeboard.ui.centre import Centre
from gazeboard.ui.layout import row
from gazeboard.ui.text import plain_label
from gazeboard.ui.tile import Tile
from gazeboard.zones import CENTRE, CENTRE_REACH, ZONE_POINTS, ScreenPoint, Zone

_SIDE_REACH, _END_REACH = (0.103, 0.25), (0.2, 0.09)
_CORNER_REACH = (0.14, 0.115)


class BoardView(QWidget):
    pressed = Signal(Zone)

    def __init__(self) -> None:
        super().__init__()
        self.tiles = {zone: Tile(self) for zone in Zone}
        for zone, tile in self.tiles.items():
            tile.clicked.connect(lambda _=False, zone=zone: self.pressed.emit(zone))
        self.centre = Centre(self)
        self.status, self.problems = plain_label(style="quiet"), plain_label(style="warning")
        self.caption, self.preview = plain_label(style="warning"), QLabel()
        self.provider = plain_label(style="quiet")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        self.provider.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.repeat, self.stop, self.settings, self.leave = map(QPushButton, ("Say again", "Stop", "Settings", "Quit"))
        for button in (self.repeat, self.stop, self.settings, self.leave):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._corners = {
            (0.15, 0.125): self._corner(self.problems, self.status, None),
            (0.85, 0.125): self._corner(row(self.caption, self.preview), None),
            (0.15, 0.875): self._corner(None, row(self.repeat, self.stop)),
            (0.85, 0.875): self._corner(None, self.provider, row(self.settings, self.leave)),
        }

    def show_engine(self, engine: Engine) -> None:
        cells, (looked_at, progress) = engine.cells, engine.dwelling
        for zone, tile in self.tiles.items():
            subdued = engine.state is State.FINDING_NEUTRAL  # so that only the centre mark draws the eye
            tile.show_cell(cells.get(zone), progress if zone is looked_at else None, subdued=subdued)
        self.centre.show_state(engine.message, {zone: cell.label for zone, cell in cells.items()}, engine.state)
        self.repeat.setEnabled(bool(engine.message))

    def show_face(self, picture: Picture) -> None:
        """The middle of a frame, mirrored, so that a look goes the same way as on the board."""
        rows, columns = picture.shape[:2]
        frame = QImage(picture.data, columns, rows, picture.strides[0], QImage.Format.Format_BGR888)
        face = frame.copy(QRect(columns // 2 - rows // 5, rows // 4, rows * 2 // 5, rows * 2 // 5))
        side_px = round(self.height() * _CORNER_REACH[1] * 1.9)
        shown = face.flipped(Qt.Orientation.Horizontal).scaledToHeight(
            side_px, Qt.TransformationMode.SmoothTransformation
        )
        self.preview.setPixmap(QPixmap.fromImage(shown))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for zone, tile in self.tiles.items():
            self._place(tile, ZONE_POINTS[zone], _SIDE_REACH if zone in (Zone.LEFT, Zone.RIGHT) else _END_REACH)
        self._place(self.centre, CENTRE, CENTRE_REACH)
        for middle, corner in self._corners.items():
            self._place(corner, middle, _CORNER_REACH)

    def _place(self, widget: QWidget, middle: ScreenPoint, reach: ScreenPoint) -> None:
        width, height = self.width(), self.height()
        left, top = (middle[0] - reach[0]) * width, (middle[1] - reach[1]) * height
        widget.setGeometry(round(left), round(top), round(2 * reach[0] * width), round(2 * reach[1] * height))

    def _corner(self, *parts: QWidget | QLayout | None) -> QWidget:
        """None takes up the spare height."""
        corner = QWidget(self)
        column = QVBoxLayout(corner)
        column.setContentsMargins(0, 0, 0, 0)
        for part in parts:
            if part is None:
                column.addStretch()
            elif isinstance(part, QLayout):
                column.addLayout(part)
            else:
                column.addWidget(part)
        return corner
