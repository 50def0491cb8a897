from PySide6.QtCore import Qt

from gazeboard.runtime import login
from gazeboard.zones import Zone
from screens import click, open_page, until


def test_spanish_brings_spanish_words_and_voices(window):
    controls = open_page(window, "voice").form.controls
    controls["language"].setCurrentIndex(controls["language"].findText("Espa", Qt.MatchFlag.MatchStartsWith))
    until(lambda: controls["voice"].findText("Spanish (", Qt.MatchFlag.MatchStartsWith) > 0)
    click(window.settings.back)
    assert window.canvas.view.cells[Zone.LEFT].label == "Sí"


def test_starting_at_login_is_a_setting(window):
    box = open_page(window, "voice").at_login
    box.click()
    assert login.starts_at_login()
    box.click()
    assert not login.starts_at_login()
