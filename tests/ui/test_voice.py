from PySide6.QtCore import Qt

from gazeboard.runtime import login
from screens import open_page, until

STARTS_WITH = Qt.MatchFlag.MatchStartsWith


def test_the_voices_offered_are_the_languages_own_or_else_all_with_a_warning(window):
    page = open_page(window, "voice")
    voices = page.form.controls["voice"]
    window.session.change(language="es")
    until(lambda: voices.findText("Spanish (", STARTS_WITH) > 0)
    assert (voices.findText("Swahili"), page.missing.text()) == (-1, "")
    window.session.change(language="so")
    voices.setCurrentIndex(voices.findText("Swahili"))
    assert "no voice for Somali, so it is read by the voice “Swahili”" in page.missing.text()
    window.session.change(language="en")
    assert voices.currentText() == "Swahili (not used for this language)"


def test_starting_at_login_is_a_setting(window):
    box = open_page(window, "voice").at_login
    box.click()
    assert login.starts_at_login()
    box.click()
    assert not login.starts_at_login()
