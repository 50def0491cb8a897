"""Plots a person's reach and unsteadiness over the weeks, from their dated access checks."""

from collections.abc import Sequence
from datetime import date
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from gazeboard.profiles.checks import Check
from gazeboard.translation import tr
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.symbols import draw_icon
from gazeboard.ui.widgets.text import Align, draw_fitted
from gazeboard.ui.widgets.theme import Colours
from gazeboard.zones import DIRECTIONS

_REACH_SHARE = 0.62  # of the height
_GRID_LINES = 2

Series = list[tuple[date, float]]


def draw_trend(painter: QPainter, box: QRectF, checks: Sequence[Check], colours: Colours, text_px: float) -> None:
    """Each direction's line is named with its own arrow, so that the lines need no colours to tell them apart."""
    checks = sorted((check for check in checks if check.reach_deg), key=lambda check: check.day)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(box, QColor(colours.tile))
    box = box.adjusted(text_px / 2, text_px / 2, -text_px / 2, -text_px / 2)
    if not checks:
        note = tr(
            "Each access check is kept with its date. Repeat it every week or two, and any change will show here."
        )
        draw_fitted(painter, box, note, text_px, colours.quiet_text, bold=False)
        return
    days = checks[0].day, checks[-1].day
    dates = box.adjusted(3 * text_px, box.height() - 1.4 * text_px, 0, 0)
    for day, align in zip(days, (Align.AlignLeft, Align.AlignRight), strict=True):
        across = Align.AlignCenter if days[0] == days[1] else align
        draw_fitted(painter, dates, names.day(day), text_px * 0.9, colours.quiet_text, across, bold=False)
    upper = QRectF(box.left(), box.top(), box.width(), (dates.top() - box.top()) * _REACH_SHARE)
    lower = QRectF(upper.bottomLeft(), QPointF(box.right(), dates.top()))
    reaches = {
        f"mdi6.arrow-{zone}-circle": [(each.day, each.reach_deg[zone]) for each in checks if zone in each.reach_deg]
        for zone in DIRECTIONS
    }
    noises = {"": [(each.day, each.noise_deg) for each in checks if each.noise_deg is not None]}
    _draw_panel(painter, upper, tr("Reach in each direction (higher is better)"), reaches, days, colours, text_px)
    _draw_panel(painter, lower, tr("Unsteadiness at rest (lower is better)"), noises, days, colours, text_px)


def _draw_panel(
    painter: QPainter,
    box: QRectF,
    title: str,
    series: dict[str, Series],
    days: tuple[date, date],
    colours: Colours,
    text_px: float,
) -> None:
    """`series` is keyed by the icon that names its line."""
    heading = QRectF(box.left(), box.top(), box.width(), 1.5 * text_px)
    draw_fitted(painter, heading, title, text_px, colours.text, Align.AlignLeft)
    area = box.adjusted(4.8 * text_px, 2.2 * text_px, -2 * text_px, -0.7 * text_px)
    top_deg = max([1, *(ceil(value_deg) for each in series.values() for _, value_deg in each)])

    def point(day: date, value_deg: float) -> QPointF:
        share = (day - days[0]) / (days[1] - days[0]) if days[0] != days[1] else 0.5
        return QPointF(area.left() + share * area.width(), area.bottom() - max(value_deg, 0) / top_deg * area.height())

    for line in range(_GRID_LINES + 1):
        level_deg = top_deg * line / _GRID_LINES
        y = point(days[0], level_deg).y()
        painter.setPen(QPen(QColor(colours.edge), 0.5))
        painter.drawLine(QLineF(area.left(), y, area.right(), y))
        place = QRectF(box.left(), y - text_px, 2.7 * text_px, 2 * text_px)
        draw_fitted(painter, place, f"{level_deg:g}°", text_px * 0.9, colours.quiet_text, Align.AlignRight, bold=False)
    for number, (icon, values) in enumerate(series.items()):
        points = [point(*each) for each in values]
        painter.setPen(QPen(QColor(colours.accent), 1.5))
        painter.setBrush(QColor(colours.accent))
        painter.drawPolyline(points)
        for at in points:
            painter.drawEllipse(at, text_px / 6, text_px / 6)
        if points:
            # Opposite directions usually lie close together, so they are named at opposite ends.
            mark = QRectF(0, 0, 1.4 * text_px, 1.4 * text_px)
            mark.moveCenter(points[-1] + QPointF(text_px, 0) if number % 2 else points[0] - QPointF(text_px, 0))
            draw_icon(painter, mark, icon, colours.text, colours.tile)
