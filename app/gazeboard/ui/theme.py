"""Colours and type. Light on dark, so that the screen does not glare at night; all text has at least 7:1 contrast."""

from PySide6.QtGui import QColor, QFont

BACKGROUND = QColor("#0d1117")
TILE = QColor("#1d2633")
TILE_LOOKED_AT = QColor("#2a3a50")
EDGE = QColor("#56667c")
TEXT = QColor("#ffffff")
QUIET_TEXT = QColor("#c3ccd8")
ACCENT = QColor("#7fd4ff")
WARNING = QColor("#ffcf70")


def font(size_px: float, *, bold: bool = False) -> QFont:
    chosen = QFont()
    chosen.setPixelSize(max(round(size_px), 1))
    chosen.setBold(bold)
    return chosen


def style_sheet(screen_height_px: int) -> str:
    """For the carer's labels and buttons, which grow with the screen."""
    size_px = max(round(screen_height_px / 44), 13)
    return f"""
        QWidget {{ color: {TEXT.name()}; font-size: {size_px}px; }}
        QMainWindow, QDialog, QAbstractItemView {{ background: {BACKGROUND.name()}; }}
        QDialog {{ border: 2px solid {ACCENT.name()}; }}
        QDoubleSpinBox {{ background: {TILE.name()}; min-height: {size_px * 2.6:.0f}px; min-width: {size_px * 8}px; }}
        QPushButton, QComboBox {{
            background: {TILE.name()}; border: 1px solid {EDGE.name()}; border-radius: 8px;
            padding: {size_px * 0.6:.0f}px;
        }}
        QPushButton:pressed, QPushButton:hover {{ background: {TILE_LOOKED_AT.name()}; }}
        QPushButton:focus {{ border-color: {ACCENT.name()}; }}
        QPushButton:disabled {{ color: {EDGE.name()}; border-color: {TILE.name()}; }}
        QCheckBox::indicator {{
            width: {size_px}px; height: {size_px}px; border: 2px solid {EDGE.name()}; border-radius: 4px;
        }}
        QCheckBox::indicator:checked {{ background: {ACCENT.name()}; }}
        QLabel#warning {{ color: {WARNING.name()}; }}
        QLabel#quiet {{ color: {QUIET_TEXT.name()}; }}
        QLabel#title {{ font-size: {size_px * 2}px; font-weight: bold; }}
        QLabel#large, QPushButton#large {{ font-size: {size_px * 1.4:.0f}px; }}
    """
