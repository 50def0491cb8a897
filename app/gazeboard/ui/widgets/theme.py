"""Colours and type. The default is light on dark, so that it does not glare at night. Text has 7:1 contrast or more."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QLoggingCategory
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette

from gazeboard.boards.cells import Role
from gazeboard.profiles.profile import Theme

ALARM = "#a3001b"
ON_ALARM = "#ffffff"
FILL_LIGHT = "#d9c7a5"
FAMILY = "Roboto"


@dataclass(frozen=True)
class Paint:
    """The colours of one kind of tile."""

    fill: str
    edge: str
    text: str
    symbol: str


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
    yes: Paint
    no: Paint
    urgent: Paint
    navigation: Paint

    def paint(self, role: Role) -> Paint:
        """The roles differ in lightness as well as hue, so that they stay apart in each kind of colour blindness."""
        return {
            Role.WORD: Paint(self.tile, self.edge, self.text, self.accent),
            Role.NAVIGATION: self.navigation,
            Role.YES: self.yes,
            Role.NO: self.no,
            Role.URGENT: self.urgent,
        }[role]


THEMES = {
    Theme.DARK: Colours(
        background="#0d1117",
        tile="#202b3c",
        looked_at="#30425c",
        edge="#5b6c85",
        text="#ffffff",
        quiet_text="#d2dae6",
        accent="#7fd4ff",
        warning="#ffcf70",
        yes=Paint("#046056", "#4fe3c6", "#ffffff", "#a8ffec"),
        no=Paint("#741a12", "#ff8a6b", "#ffffff", "#ffcdbd"),
        urgent=Paint("#eeb23c", "#ffe2a3", "#1a1200", "#1a1200"),
        navigation=Paint("#252452", "#7c7ad6", "#ffffff", "#c3c1ff"),
    ),
    Theme.LIGHT: Colours(
        background="#e6e9ee",
        tile="#ffffff",
        looked_at="#dcebfa",
        edge="#737f90",
        text="#10151c",
        quiet_text="#343d4a",
        accent="#004a87",
        warning="#713400",
        yes=Paint("#8fe3d6", "#00695c", "#04211d", "#004d43"),
        no=Paint("#9c2113", "#5e1007", "#ffffff", "#ffffff"),
        urgent=Paint("#ffc531", "#7a5200", "#1a1200", "#1a1200"),
        navigation=Paint("#d9d8fb", "#5552b5", "#10151c", "#37349a"),
    ),
    # For poor sight: nothing but the brightest colours on black.
    Theme.YELLOW_ON_BLACK: Colours(
        background="#000000",
        tile="#000000",
        looked_at="#2b2700",
        edge="#a89a00",
        text="#ffee33",
        quiet_text="#e6d97a",
        accent="#ffffff",
        warning="#ffb866",
        yes=Paint("#00343c", "#4df0ff", "#ffee33", "#4df0ff"),
        no=Paint("#520f00", "#ff7a45", "#ffee33", "#ffa27d"),
        urgent=Paint("#ffee33", "#ffffff", "#000000", "#000000"),
        navigation=Paint("#000000", "#d0d0d0", "#ffee33", "#ffffff"),
    ),
}
# Pale fills, to spare a printer's ink.
PAPER = Colours(
    background="#ffffff",
    tile="#ffffff",
    looked_at="#eeeeee",
    edge="#555555",
    text="#000000",
    quiet_text="#333333",
    accent="#004a87",
    warning="#713400",
    yes=Paint("#dcf7f1", "#00695c", "#000000", "#004d43"),
    no=Paint("#ffe1da", "#9c2113", "#000000", "#9c2113"),
    urgent=Paint("#ffe9a8", "#7a5200", "#000000", "#000000"),
    navigation=Paint("#eeeeff", "#5552b5", "#000000", "#37349a"),
)


@cache
def _family() -> str:
    """The typeface is a dependency, so that a label fits its tile in the same way on every computer."""
    # Qt would log every font that lacks a script, each time that it draws a word. The board names a missing one itself.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    for weight in ("Regular", "Medium", "Bold"):
        QFontDatabase.addApplicationFont(str(files("font_roboto") / "files" / f"{FAMILY}-{weight}.ttf"))
    return FAMILY


def font(size_px: float, *, bold: bool = False) -> QFont:
    chosen = QFont(_family())
    chosen.setPixelSize(max(round(size_px), 1))
    chosen.setBold(bold)
    return chosen


def blend(first: str, second: str, share: float) -> QColor:
    ends = zip(QColor(first).getRgbF(), QColor(second).getRgbF(), strict=True)  # type: ignore[call-overload]
    return QColor.fromRgbF(*(start + share * (end - start) for start, end in ends))


def palette(colours: Colours) -> QPalette:
    """For the carer's widgets."""
    role = QPalette.ColorRole
    made = QPalette(QColor(colours.looked_at), QColor(colours.background))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (colours.text, texts),
        (colours.tile, (role.Base, role.AlternateBase, role.ToolTipBase)),
        (colours.accent, (role.Highlight, role.Accent, role.Link)),
        (colours.background, (role.HighlightedText,)),
    ):
        for each in roles:
            made.setColor(each, QColor(colour))
    made.setColor(role.PlaceholderText, blend(colours.quiet_text, colours.tile, 0.3))
    for each in texts:
        made.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.edge))
    return made


def style_sheet(colours: Colours, size_px: int) -> str:
    """A widget's object name picks its style: primary, large or alarm for a button, and for a label title, heading,
    large, quiet, warning or alarm. A QFrame named card is a panel."""
    rule = blend(colours.background, colours.edge, 0.45).name()
    card = blend(colours.background, colours.tile, 0.5).name()

    def px(share: float) -> str:
        return f"{size_px * share:.0f}px"

    def drawing(name: str, on: str) -> str:
        """A style sheet takes its pictures only from files."""
        ink = "dark" if QColor(on).lightnessF() > 0.5 else "light"
        return f'url("{Path(str(files("gazeboard_assets")), "controls", f"{name}-{ink}.svg").as_posix()}")'

    return f"""
        QWidget {{ font-family: "{_family()}"; font-size: {px(1.07)}; }}
        QPushButton {{
            background: {colours.tile}; border: 1px solid {colours.edge}; border-radius: {px(0.5)};
            padding: {px(0.4)} {px(0.8)};
        }}
        QPushButton:pressed, QPushButton:hover, QPushButton:checked {{ background: {colours.looked_at}; }}
        QPushButton:focus, QPushButton:checked {{ border-color: {colours.accent}; }}
        QPushButton#primary {{
            background: {colours.accent}; border-color: {colours.accent}; color: {colours.background};
            font-weight: bold;
        }}
        QPushButton#primary:focus, QPushButton#primary:hover {{ border-color: {colours.text}; }}
        QPushButton:disabled, QPushButton#primary:disabled {{
            background: transparent; border-color: {rule}; color: {colours.edge};
        }}
        QPushButton#alarm, QLabel#alarm {{
            background: {ALARM}; color: {ON_ALARM}; font-size: {px(1.35)}; font-weight: bold;
            border-radius: {px(0.5)}; padding: {px(0.4)} {px(0.8)};
        }}
        QPushButton#alarm {{ background: {ON_ALARM}; color: {ALARM}; border: 2px solid {ALARM}; }}
        QComboBox, QAbstractSpinBox, QLineEdit {{ min-height: {px(1.9)}; }}
        QComboBox, QAbstractSpinBox, QLineEdit, QPlainTextEdit, QListWidget {{
            background: {colours.tile}; border: 1px solid {colours.edge}; border-radius: {px(0.4)};
            padding: 0 {px(0.3)};
        }}
        QComboBox:focus, QAbstractSpinBox:focus, QLineEdit:focus, QPlainTextEdit:focus {{
            border-color: {colours.accent};
        }}
        QComboBox:disabled, QAbstractSpinBox:disabled, QLineEdit:disabled {{
            background: transparent; border-color: {rule}; color: {colours.edge};
        }}
        QComboBox {{ padding-left: {px(0.45)}; }}
        QComboBox QAbstractItemView {{ background: {colours.tile}; selection-background-color: {colours.accent}; }}
        QComboBox::drop-down, QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{
            border: none; width: {px(1.8)};
        }}
        QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{
            image: {drawing("down", colours.tile)}; width: {px(0.8)}; height: {px(0.8)};
        }}
        QAbstractSpinBox::up-arrow {{ image: {drawing("up", colours.tile)}; width: {px(0.8)}; height: {px(0.8)}; }}
        QListWidget::item {{ padding: {px(0.25)}; }}
        QListWidget::item:selected {{ background: {colours.looked_at}; color: {colours.text}; }}
        QCheckBox, QRadioButton {{ spacing: {px(0.6)}; }}
        QCheckBox::indicator, QRadioButton::indicator {{
            width: {px(1.1)}; height: {px(1.1)}; border: 2px solid {colours.edge}; border-radius: 4px;
        }}
        QRadioButton::indicator {{ border-radius: {px(0.6)}; }}
        QCheckBox::indicator:checked, QRadioButton::indicator:checked {{
            background: {colours.accent}; border-color: {colours.accent}; image: {drawing("tick", colours.accent)};
        }}
        QScrollArea {{ border: none; }}
        QScrollBar:vertical {{ background: transparent; width: {px(0.9)}; }}
        QScrollBar:horizontal {{ background: transparent; height: {px(0.9)}; }}
        QScrollBar::handle {{
            background: {colours.edge}; border-radius: {px(0.25)}; margin: 2px;
            min-height: {px(2)}; min-width: {px(2)};
        }}
        QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
        QListWidget#pages {{ background: transparent; border: none; padding: 0; outline: none; }}
        QListWidget#pages::item {{ padding: {px(0.6)}; margin-bottom: 2px; border-radius: {px(0.5)}; }}
        QListWidget#pages::item:hover {{ background: {colours.looked_at}; }}
        QListWidget#pages::item:selected {{ background: {colours.accent}; color: {colours.background}; }}
        QFrame#card {{ background: {card}; border: 1px solid {rule}; border-radius: {px(0.7)}; }}
        QLabel#warning {{ color: {colours.warning}; }}
        QLabel#quiet {{ color: {colours.quiet_text}; }}
        QLabel#title {{ font-size: {px(2)}; font-weight: bold; }}
        QLabel#heading {{ font-size: {px(1.35)}; font-weight: bold; }}
        QLabel#large, QPushButton#large {{ font-size: {px(1.35)}; }}
    """
