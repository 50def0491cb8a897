import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMessageBox

from gazeboard.text.languages import translator
from gazeboard.translation import set_carers_language, use_corrections
from gazeboard.ui.widgets.qt_words import translate_qt_words
from screens import click, open_page, until


@pytest.fixture(autouse=True)
def corrections(tmp_path, qapp):
    use_corrections(tmp_path / "languages")
    yield tmp_path / "languages"
    use_corrections(None)
    set_carers_language("en")
    translate_qt_words()


def choose(page, setting, name):
    box = page.form.controls[setting]
    number = box.findText(name, Qt.MatchFlag.MatchStartsWith)
    assert number >= 0
    box.setCurrentIndex(number)


def test_french_brings_french_boards_and_says_that_no_translator_has_checked_them(window):
    page = open_page(window, "language")
    assert page.notice.text() == ""
    choose(page, "language", "French")
    assert "French: an AI model wrote this translation, and no translator has checked it." in page.notice.text()
    click(window.settings.back)
    assert "Oui" in [cell.label for cell in window.session.view.cells.values()]


def test_a_language_without_a_pack_can_be_chosen_and_its_missing_voice_is_named(window):
    page = open_page(window, "language")
    choose(page, "language", "Zulu")
    assert window.session.profile.language == "zu"
    assert "no boards in Zulu" in page.notice.text()
    until(lambda: "no voice for Zulu" in page.problems.text())


def test_the_carers_screens_follow_the_staffs_language(window):
    choose(open_page(window, "language"), "staff_language", "Spanish")
    until(lambda: window.settings.back.text() == "Volver al tablero")
    assert window.settings.current_page == "language"
    box = QMessageBox(QMessageBox.Icon.NoIcon, "", "", QMessageBox.StandardButton.Cancel, window)
    assert box.buttons()[0].text().replace("&", "") == "Cancelar"
    choose(window.settings.pages["language"], "staff_language", "Polaco")
    until(lambda: window.settings.back.text() == "Back to the board")
    assert "they stay in English" in window.settings.pages["language"].notice.text()


def test_a_translator_gets_files_to_correct_and_hears_of_a_fault(window, corrections, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()))
    page = open_page(window, "language")
    choose(page, "language", "German")
    click(page.correct)
    assert opened == [corrections.as_posix()]
    menus = corrections / "de" / "menus.po"
    menus.write_bytes(menus.read_bytes().replace(b'"Hilfe rufen"', b'"Klingeln"'))
    (corrections / "de" / "phrases.po").write_bytes('msgid "Leg"\nmsgstr "Fuß"'.encode("cp1252"))
    click(page.correct)
    use_corrections(corrections)  # as at the next start
    assert translator("de")("Call for help") == "Klingeln"
    open_page(window, "people")
    assert "phrases.po is not used" in open_page(window, "language").problems.text()
