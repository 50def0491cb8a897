"""Each of the carer's tasks, clicked through in the real window."""

import cv2
import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog

from gazeboard.access.routine import Routine
from gazeboard.language.boards import bedside
from gazeboard.language.packages import read_boards
from gazeboard.profiles.profile import Profile
from gazeboard.system import login
from gazeboard.ui.care.icons import IconPicker
from gazeboard.ui.care.list_dialog import NewPageDialog
from gazeboard.vision.advice import GOOD
from gazeboard.vision.capture import Source
from gazeboard.vision.sources import in_real_time
from gazeboard.vision.virtual_patient import perform
from gazeboard.zones import CENTRE, Zone
from helpers import Hand
from scenes import beside, changed
from screens import Sitter, click, dialog, drag, open_page, pause, pdf_text, pick_file, reply, save_as, type_into, until
from test_board_files import QUIRKY, package


def kept(window):
    return window.session.people.file(window.session.file.name).load()


def test_the_guide_outlines_the_patient_and_a_click_picks_another(window):
    frames = changed(perform([("centre", 90)]), lambda frame: beside(frame.picture, frame.picture, 1.0, 200))
    window.session.watch(Source(lambda: in_real_time(frames), reopens=False))
    page = open_page(window, "Position")
    until(lambda: page.advice.text() == GOOD)
    assert (page.preview.seen.place.middle.real, len(page.eyes.seen.crops)) == (pytest.approx(320, abs=10), 2)
    other = page.preview.to_widget().map(QPointF(520, 230))
    assert other.x() < page.preview.width() / 2  # as in a mirror
    click(page.preview, other)
    until(lambda: page.preview.seen.place and page.preview.seen.place.middle.real > 500)


def test_a_camera_on_its_side_and_mirrored_is_put_right(window):
    controls = open_page(window, "Position").form.controls
    controls["camera_turns"].setCurrentText("Turn it anticlockwise")
    controls["camera_mirrors"].click()
    click(window.care.back)
    frames = changed(
        perform([("centre", 3), (Zone.LEFT, 4)]),
        lambda frame: cv2.rotate(cv2.flip(frame.picture, 1), cv2.ROTATE_90_CLOCKWISE),
    )
    window.session.watch(Source(lambda: in_real_time(frames), reopens=False))
    assert until(lambda: window.canvas.view.message) == "Yes."


def test_settings_apply_at_once_are_kept_and_can_be_reset(window):
    page = open_page(window, "Way in")
    page.form.controls["layout"].setCurrentText("Eight zones")
    page.form.controls["eyes"].setCurrentText("Their left eye")
    page.form.controls["dwell_s"].setValue(2)
    page.movable[Zone.DOWN].click()
    assert (len(window.canvas.view.way.zones), window.canvas.view.way.dwell_s) == (5, 2)
    looks = open_page(window, "Voice and look").form.controls
    looks["theme"].setCurrentText("Light")
    looks["words_per_minute"].setValue(120)
    assert (window.canvas.colours.tile, window.session.speaker.words_per_minute) == ("#ffffff", 120)
    assert kept(window).profile == window.session.profile
    assert kept(window).profile.eyes == "left"
    click(open_page(window, "Way in").reset)
    assert kept(window).profile == Profile(theme="light", words_per_minute=120)


def test_spanish_brings_spanish_words_and_voices(window):
    controls = open_page(window, "Voice and look").form.controls
    controls["language"].setCurrentIndex(1)
    until(lambda: controls["voice"].findText("Spanish (", Qt.MatchFlag.MatchStartsWith) > 0)
    click(window.care.back)
    assert window.canvas.view.cells[Zone.LEFT].label == "Sí"


def test_starting_at_login_is_a_setting(window):
    box = open_page(window, "Voice and look").at_login
    box.click()
    assert login.starts_at_login()
    box.click()
    assert not login.starts_at_login()


def test_the_plot_shows_live_gaze_and_each_threshold_drags_alone(window):
    editor, before = open_page(window, "Way in").editor, Profile().thresholds
    Sitter(window).look(CENTRE, 2).look(Zone.RIGHT, 0.5)
    assert editor.trail[-1] == pytest.approx((12.5, 0), abs=1.5)
    drag(editor, editor.plot.handle(Zone.LEFT, before), editor.plot.point((-11, 1)))
    assert vars(kept(window).profile.thresholds) == vars(before) | {"left_deg": 11}


def test_calibration_shows_the_dot_and_any_key_brings_the_board_back(window):
    person = Sitter(window).look(CENTRE, 2)
    click(open_page(window, "Way in").routines[Routine.FULL])
    person.look(CENTRE, 3)
    assert window.cover is None
    assert window.canvas.view.dot not in (None, CENTRE)
    QTest.keyClick(window, Qt.Key.Key_Left)
    assert (window.canvas.view.dot, window.canvas.view.message) == (None, "")


def test_a_phrase_takes_three_clicks_and_can_be_undone(window):
    editor = open_page(window, "Boards")
    QTest.keyClicks(window.focusWidget(), "Open the window")
    click(editor.add)
    assert Hand(boards=kept(window).boards).ask_for("Open the window").spoken == ["Open the window"]
    click(editor.undo)
    assert kept(window).boards is bedside()
    click(editor.redo)
    assert editor.grid.cells[0].label == "Open the window"


def test_words_that_would_move_are_shown_first(window):
    editor = open_page(window, "Boards")
    editor.pages.setCurrentText("Urgent")
    type_into(editor.phrase, "Tube")
    assert "“Pain”: up  →  right" in reply("Cancel")
    assert (editor.boards, editor.phrase.text()) == (bedside(), "Tube")
    click(editor.add)
    reply("Move them")
    assert editor.grid.cells[3].label == "Tube"


def test_a_cell_is_changed_dragged_linked_and_deleted(window, tmp_path, heard_s):
    editor = open_page(window, "Boards")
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
    window.session.speaker.say("A cup of tea.")  # the tests' microphone hears their speaker
    until(lambda: not window.session.speaker.speaking)
    pause(0.3)
    said_s = heard_s()
    click(form.record)
    until(lambda: heard_s() > said_s + 0.2)
    drag(grid, grid.box(0).center(), grid.box(4).center())
    cell = kept(window).boards.page("mine.obf", "en")[4]
    assert (cell.label, cell.says, cell.icon, cell.colour) == ("Cup", "A cup of tea.", "mdi6.cup", "rgb(10, 20, 30)")
    assert cv2.imdecode(np.frombuffer(cell.picture.read(), np.uint8), 1).shape == (384, 512, 3)
    assert cell.sound.read().startswith(b"RIFF")
    form.opens.activated.emit(form.opens.findText("Family"))
    assert grid.cells[4].opens == "family.obf"
    click(form.delete)
    assert kept(window).boards.members.keys() == bedside().members.keys()


def test_a_list_becomes_a_page_which_can_be_renamed_and_deleted(window, tmp_path):
    editor = open_page(window, "Boards")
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
    editor = open_page(window, "Boards")
    (tmp_path / "bad.obz").write_text("nothing")
    pick_file(editor.bring_in, tmp_path / "bad.obz")
    until(lambda: "not Open Board Format" in window.care.news.text())
    pick_file(editor.bring_in, package(tmp_path / "set.obz", QUIRKY))
    assert "web address" in reply("Use these")
    assert (
        read_boards(save_as(window, editor.send_out, tmp_path / "out.obz"))[0].root
        == kept(window).boards.root
        == "z.obf"
    )


def test_people_are_added_backed_up_erased_and_brought_back(window, tmp_path):
    words = open_page(window, "Learnt words")
    type_into(words.name, "Zyxa")
    page = open_page(window, "People")
    backup = save_as(window, page.back_up, tmp_path / "Bed 4.gazeboard")
    click(page.erase)
    reply("Erase")
    assert not any(
        b"Zyxa" in path.read_bytes() or b"Bed 4" in path.read_bytes() for path in window.session.people.folder.iterdir()
    )
    assert window.session.engine.person.words.names == []
    page.name.setText("Bed 5")
    click(page.add)
    pick_file(page.restore, backup)
    assert (window.session.people.last_used(), kept(window).words.names) == ("Bed 4", ["Zyxa"])
    click(open_page(window, "Learnt words").forget_all)
    reply("Forget")
    assert kept(window).words.names == []


def test_the_printed_twin_has_the_words_and_how_they_say_yes(window, tmp_path):
    window.session.change(layout="up-down")
    type_into(open_page(window, "Boards").phrase, "<b>Tea</b>")
    text = " ".join(pdf_text(save_as(window, open_page(window, "People").print, tmp_path / "board.pdf")).split())
    for expected in ("Bed 4 looks up, back to the middle, then up", "Suction", "<b>Tea</b>", "nurse call"):
        assert expected in text


def test_the_call_for_help_works_while_the_editor_is_open(window):
    person = Sitter(window).look(CENTRE, 2)
    open_page(window, "Boards")
    assert person.choose(Zone.RIGHT).engine.view.message == ""
    person.make_pattern()
    assert window.canvas.isVisible()
    person.answer("Call for help")
    assert (window.cover, window.bar.calls.text()) == (None, "I need help.")


def test_a_switch_calls_for_help_while_the_editor_is_open(window):
    window.session.change(layout="scanning", trigger="switch")
    person = Sitter(window)
    open_page(window, "Boards")
    for wait_s in (1, 1, 1, 3.6):
        person.look(CENTRE, wait_s)
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_Space)
    assert window.bar.calls.text() == "I need help."


def test_the_board_comes_back_by_itself_with_nothing_typed_lost(window):
    editor = open_page(window, "Boards")
    type_into(editor.phrase, "Tea")
    click(editor.grid, editor.grid.box(0).center())
    QTest.keyClicks(editor.cell.says, "Tea, please.")
    window.untouched.setInterval(50)
    until(lambda: not window.cover)
    assert not window.session.engine.is_resting
    assert kept(window).boards.page("mine.obf", "en")[0].says == "Tea, please."
