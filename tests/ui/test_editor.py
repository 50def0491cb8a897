import cv2
import numpy as np
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog

from board_samples import cell_called, package, page
from boards.test_board_files import QUIRKY
from gazeboard.boards.board_set import bedside
from gazeboard.boards.packages import read_boards
from gazeboard.ui.settings.board_dialogs import ImportDialog, StandardDialog, VersionsDialog
from gazeboard.ui.settings.icons import IconPicker
from gazeboard.ui.settings.list_dialog import NewPageDialog
from helpers import Hand
from screens import click, dialog, drag, open_page, pause, pick_file, reply, save_as, type_into, until


def kept(window):
    return window.session.people.file(window.session.file.name).load()


def test_a_phrase_takes_three_clicks_and_can_be_undone(window):
    editor = open_page(window, "boards")
    QTest.keyClicks(window.focusWidget(), "Open the window")
    click(editor.add)
    assert Hand(boards=kept(window).boards).ask_for("Open the window").spoken == ["Open the window"]
    click(editor.undo)
    assert kept(window).boards is bedside()
    click(editor.redo)
    assert editor.grid.cells[0].label == "Open the window"


def test_words_that_would_move_are_shown_first(window):
    editor = open_page(window, "boards")
    editor.pages.setCurrentText("Urgent")
    type_into(editor.phrase, "Tube")
    assert "“Pain”: up  →  right" in reply("Cancel")
    assert (editor.boards, editor.phrase.text()) == (bedside(), "Tube")
    click(editor.add)
    reply("Move them")
    assert editor.grid.cells[3].label == "Tube"


def test_a_cell_is_changed_dragged_linked_and_deleted(window, tmp_path, heard_s):
    editor = open_page(window, "boards")
    form, grid = editor.cell, editor.grid
    type_into(editor.phrase, "Tea")
    click(grid, grid.box(0).center())
    type_into(form.label, "Cup")
    type_into(form.says, "A cup of tea.")
    click(form.icon)
    picker = dialog(IconPicker)
    click(picker.found.viewport(), picker.found.visualItemRect(picker.found.item(0)).center().toPointF())
    click(form.colour)
    colours = dialog(QColorDialog)
    colours.setCurrentColor(QColor(10, 20, 30))
    colours.accept()
    cv2.imwrite(str(tmp_path / "cup.jpg"), np.full((1500, 2000, 3), 99, np.uint8))
    pick_file(form.photo, tmp_path / "cup.jpg")
    click(form.record)
    until(lambda: form.record.text() == "Stop")
    window.session.speaker.say("A cup of tea.")  # the tests' microphone hears their speaker
    until(lambda: not window.session.speaker.speaking)
    pause(0.3)
    said_s = heard_s()
    click(form.record)
    until(lambda: heard_s() > said_s + 0.2)
    drag(grid, grid.box(0).center(), grid.box(4).center())
    cell = kept(window).boards.page("mine.obf", "en")[4]
    assert (cell.label, cell.says, cell.icon, cell.colour) == ("Cup", "A cup of tea.", "mdi6.cup", "rgb(10, 20, 30)")
    assert cv2.imdecode(np.frombuffer(cell.picture.read(), np.uint8), 1).shape == (480, 640, 3)
    assert cell.sound.read().startswith(b"RIFF")
    form.opens.activated.emit(form.opens.findText("Family"))
    assert grid.cells[4].opens == "family.obf"
    click(form.delete)
    assert kept(window).boards.members.keys() == bedside().members.keys()


def test_a_list_becomes_a_page_which_can_be_renamed_and_deleted(window, tmp_path):
    editor = open_page(window, "boards")
    (tmp_path / "Drinks.csv").write_text("phrase,note\nTea,hot\nWater,cold")
    click(editor.new_page)
    asked = dialog(NewPageDialog)
    pick_file(asked.load, tmp_path / "Drinks.csv")
    asked.phrases.appendPlainText("Juice")
    click(asked.make)
    assert [cell.label for cell in editor.preview.view.cells.values() if cell.group] == ["Tea, Water, Juice"]
    type_into(editor.title, "Cups")
    assert editor.pages.currentText() == "Cups"
    assert Hand(boards=kept(window).boards).ask_for("Juice").spoken == ["Juice"]
    click(editor.delete_page)
    assert (kept(window).boards.paths, any(kept(window).boards.page("mine.obf", "en"))) == (bedside().paths, False)


def test_import_and_export(window, tmp_path):
    editor = open_page(window, "boards")
    (tmp_path / "bad.obz").write_text("nothing")
    pick_file(editor.bring_in, tmp_path / "bad.obz")
    until(lambda: "not Open Board Format" in window.settings.news.text())
    pick_file(editor.bring_in, package(tmp_path / "set.obz", QUIRKY))
    asked = dialog(ImportDialog)
    assert "web address" in asked.notes.text()
    click(asked.use)
    assert (
        read_boards(save_as(window, editor.send_out, tmp_path / "out.obz"))[0].root
        == kept(window).boards.root
        == "z.obf"
    )


def test_an_import_shows_its_language_for_the_carer_to_change_and_keeps_my_words(window, tmp_path):
    editor = open_page(window, "boards")
    type_into(editor.phrase, "Ring Sam")
    pick_file(editor.bring_in, package(tmp_path / "a.obz", {"a.obf": page({"label": "Чай"}, locale="en")}))
    asked = dialog(ImportDialog)
    assert asked.language.currentText() == "Russian"
    asked.language.setCurrentText("Ukrainian")
    click(asked.use)
    assert [cell_called(label, kept(window).boards).language for label in ("Чай", "Ring Sam")] == ["uk", "en"]


def test_standard_boards_keep_the_familys_words_and_the_old_boards_come_back_after_a_restart(window):
    editor = open_page(window, "boards")
    type_into(editor.phrase, "Ring Sam")
    editor.pages.setCurrentText("Family")
    editor.edit(lambda edit: edit.delete(1))
    before = editor.boards.members
    click(editor.standard)
    asked = dialog(StandardDialog)
    asked.choices.setCurrentRow(1)
    click(asked.use)
    assert all(cell_called(label, kept(window).boards) for label in ("Ring Sam", "Cough assist", "Please stay"))
    window.session.open(window.session.people.file("Bed 4"))
    open_page(window, "people")
    editor = open_page(window, "boards")
    assert not editor.undo.isEnabled()
    click(editor.versions)
    click(dialog(VersionsDialog).use)
    assert kept(window).boards.members == before
    click(editor.versions)
    asked = dialog(VersionsDialog)
    assert asked.list.count() > 1
    click(asked.forget)
    reply("Forget")
    assert b"Cough assist" not in window.session.file.path.read_bytes()


def test_a_recording_goes_to_the_button_that_it_was_started_on_and_leaves_with_its_words(window, heard_s):
    editor = open_page(window, "boards")
    form, grid = editor.cell, editor.grid
    for phrase in ("Tea", "Coffee"):
        type_into(editor.phrase, phrase)
    click(grid, grid.box(0).center())
    click(form.record)
    until(lambda: form.record.text() == "Stop")
    window.session.speaker.say("A cup of tea.")  # the tests' microphone hears their speaker
    until(lambda: not window.session.speaker.speaking)
    pause(0.3)
    click(grid, grid.box(1).center())
    until(lambda: grid.cells[0].sound)
    assert (grid.cells[1].sound, form.label.text(), form.record.text()) == (None, "Coffee", "Record")
    click(grid, grid.box(0).center())
    type_into(form.label, "Water")
    assert grid.cells[0].sound is None and "old words" in window.settings.news.text()
    click(editor.undo)
    assert grid.cells[0].sound
