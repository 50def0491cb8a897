"""Colours and type. The default is light on dark, so that it does not glare at night. Text has 7:1 contrast or more."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QFont, QPalette

from gazeboard.profiles.profile import Theme

ALARM, ON_ALARM, LAMP = "#a3001b", "#ffffff", "#d9c7a5"


@dataclass(frozen=True)
class Colours:
    background: str
    tile: str
    looked_at: str
    edge: str
    text: str
    quiet_text: str
    accent: str
    warning: str


THEMES = {
    Theme.DARK: Colours("#0d1117", "#1d2633", "#2a3a50", "#56667c", "#ffffff", "#c3ccd8", "#7fd4ff", "#ffcf70"),
    Theme.LIGHT: Colours("#e9e7e2", "#ffffff", "#dcebfa", "#7b8593", "#10151c", "#3a4350", "#004a87", "#713400"),
    Theme.YELLOW_ON_BLACK: Colours(
        "#000000", "#000000", "#2b2700", "#a89a00", "#ffee33", "#e6d97a", "#ffffff", "#ffb866"
    ),
}
PAPER = Colours("#ffffff", "#ffffff", "#eeeeee", "#555555", "#000000", "#333333", "#004a87", "#713400")


def font(size_px: float, *, bold: bool = False) -> QFont:
    chosen = QFont()
    chosen.setPixelSize(max(round(size_px), 1))
    chosen.setBold(bold)
    return chosen


def blend(first: str, second: str, share: float) -> QColor:
    ends = zip(QColor(first).getRgbF(), QColor(second).getRgbF(), strict=True)  # type: ignore[call-overload]
    return QColor.fromRgbF(*(start + share * (end - start) for start, end in ends))


def palette(colours: Colours) -> QPalette:
    """For the carer's widgets."""
    role, made = QPalette.ColorRole, QPalette(QColor(colours.looked_at), QColor(colours.background))
    roles = {
        colours.text: (role.WindowText, role.Text, role.ButtonText),
        colours.tile: (role.Base, role.AlternateBase),
        colours.accent: (role.Highlight, role.Accent),
    }
    for colour, each in [*((c, r) for c, rs in roles.items() for r in rs), (colours.background, role.HighlightedText)]:
        made.setColor(each, QColor(colour))
    made.setColor(role.PlaceholderText, blend(colours.quiet_text, colours.tile, 0.3))
    for each in (role.WindowText, role.Text, role.ButtonText):
        made.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.edge))
    return made


def style_sheet(colours: Colours, size_px: int) -> str:
    return f"""
        QWidget {{ font-size: {size_px}px; }}
        QPushButton {{
            background: {colours.tile}; border: 1px solid {colours.edge}; border-radius: 6px;
            padding: {size_px * 0.4:.0f}px {size_px * 0.7:.0f}px;
        }}
        QPushButton:pressed, QPushButton:hover, QPushButton:checked {{ background: {colours.looked_at}; }}
        QPushButton:focus, QPushButton:checked {{ border-color: {colours.accent}; }}
        QPushButton:disabled {{ border-color: {colours.looked_at}; }}
        QPushButton#alarm, QLabel#alarm {{ background: {ALARM}; color: {ON_ALARM}; font-weight: bold; padding: 6px; }}
        QComboBox, QDoubleSpinBox, QLineEdit {{ min-height: {size_px * 1.8:.0f}px; }}
        QCheckBox::indicator {{
            width: {size_px}px; height: {size_px}px; border: 2px solid {colours.edge}; border-radius: 4px;
        }}
        QCheckBox::indicator:checked {{ background: {colours.accent}; }}
        QListWidget#pages::item {{ padding: {size_px * 0.6:.0f}px; }}
        QLabel#warning {{ color: {colours.warning}; }}
        QLabel#quiet {{ color: {colours.quiet_text}; }}
        QLabel#title {{ font-size: {size_px * 2}px; font-weight: bold; }}
        QLabel#large, QPushButton#large {{ font-size: {size_px * 1.35:.0f}px; }}
    """
