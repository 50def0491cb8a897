"""Puts Qt's own words, such as those of Cancel buttons and file dialogs, into the carer's language."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from gazeboard.translation import carers_language


def translate_qt_words() -> None:
    """Call it whenever the carer's language may have changed."""
    translator = _translator()
    QCoreApplication.removeTranslator(translator)
    if translator.load(f"qtbase_{carers_language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        QCoreApplication.installTranslator(translator)


@cache
def _translator() -> QTranslator:
    return QTranslator()
