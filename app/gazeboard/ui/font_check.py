"""The doctor's check that a language's letters can be drawn."""

import sys

from PySide6.QtGui import QGuiApplication

from gazeboard.text.languages import pack
from gazeboard.ui.qt_environment import forget_opencvs_qt
from gazeboard.ui.widgets.text import missing_font


def font_problem(language: str) -> str:
    """Empty if all is well."""
    if QGuiApplication.instance() is None:
        forget_opencvs_qt()
        # Linux has the same fonts with no display. Elsewhere, only the system's own platform finds them.
        QGuiApplication(["gazeboard", "-platform", "offscreen"] if sys.platform == "linux" else ["gazeboard"])
    return missing_font(pack(language).alphabet + pack(language).other_letters)
