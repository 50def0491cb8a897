"""The camera's picture as in a mirror, with the face that is being followed outlined."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from gazeboard.arrays import Picture
from gazeboard.tracking.live import TrackedFrame

_OUTLINE = "#38e08c"
_CROP_ASPECT = 60 / 36
_GAP_PX = 8


def as_image(picture: Picture) -> QImage:
    packed = np.ascontiguousarray(picture)
    kind = QImage.Format.Format_BGR888 if packed.ndim == 3 else QImage.Format.Format_Grayscale8
    return QImage(packed.data, packed.shape[1], packed.shape[0], packed.strides[0], kind).copy()


class Preview(QWidget):
    clicked = Signal(float, float)
    """In the camera's own pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.tracked: TrackedFrame | None = None

    def show_frame(self, tracked: TrackedFrame | None) -> None:
        self.tracked = tracked if self.isVisible() else None
        self.update()

    def to_widget(self) -> QTransform:
        rows, columns = self.tracked.picture.shape[:2] if self.tracked else (1, 1)
        scale = min(self.width() / columns, self.height() / rows)
        return (
            QTransform.fromTranslate(self.width() / 2, self.height() / 2)
            .scale(-scale, scale)
            .translate(-columns / 2, -rows / 2)
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = self.to_widget().inverted()[0].map(event.position())
        self.clicked.emit(at.x(), at.y())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black"))
            if self.tracked:
                painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
                painter.setTransform(self.to_widget())
                painter.drawImage(0, 0, as_image(self.tracked.picture))
                if self.tracked.face_box:
                    painter.setPen(QPen(QColor(_OUTLINE), self.tracked.picture.shape[1] / 200))
                    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in self.tracked.face_box.outline()]))


class EyeCrops(Preview):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            height = min(self.height(), (self.width() - _GAP_PX) / 2 / _CROP_ASPECT)
            width = height * _CROP_ASPECT
            if self.tracked and self.tracked.crops:
                # As in a mirror, their left eye is on the left. The right eye's crop is flipped already.
                right_eye, left_eye = map(as_image, self.tracked.crops)
                painter.drawImage(
                    QRectF((self.width() - _GAP_PX) / 2 - width, 0, width, height),
                    left_eye.flipped(Qt.Orientation.Horizontal),
                )
                painter.drawImage(QRectF((self.width() + _GAP_PX) / 2, 0, width, height), right_eye)
