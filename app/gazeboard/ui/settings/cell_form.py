"""Changes one cell: its words, where it leads, and how it looks and sounds."""

from functools import partial
from mimetypes import guess_type
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QColorDialog, QComboBox, QFormLayout, QLineEdit

from gazeboard.boards import obf
from gazeboard.boards.board_files import Kind
from gazeboard.boards.board_set import BoardSet
from gazeboard.boards.editing import Edit
from gazeboard.boards.packages import MOST_MEMBER_BYTES
from gazeboard.errors import UserError
from gazeboard.runtime.session import Session
from gazeboard.translation import tr
from gazeboard.ui.settings.icons import IconPicker
from gazeboard.ui.settings.recorder import Recorder
from gazeboard.ui.widgets.layout import button, row
from gazeboard.ui.widgets.page import Page
from gazeboard.ui.widgets.symbols import read_picture

_PHOTO_PX = 640  # a photo fills its tile, and the largest is about this wide on a laptop


class CellForm(Page):
    wanted = Signal(object)
    """A function that makes the change, given an `Edit`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._path = ""
        self._place = 0
        self._button = obf.Button()
        self._recording_for = (self._path, self._button)
        self._paths: list[str] = []
        self.label = QLineEdit(maxLength=obf.LONGEST_TEXT)
        self.says = QLineEdit(maxLength=obf.LONGEST_TEXT, placeholderText=tr("The same as the label"))
        for name, box in (("label", self.label), ("vocalization", self.says)):
            box.editingFinished.connect(partial(self._typed, name, box))
        self.opens = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.opens.activated.connect(self._link)
        self.urgent = QCheckBox(tr("Urgent: repeats until answered"))
        self.urgent.clicked.connect(lambda is_urgent: self._change(ext_gazeboard_urgent=is_urgent or None))
        self.icon, self.colour = button(tr("Icon…"), self._pick_icon), button(tr("Colour…"), self._pick_colour)
        self.photo = button(
            tr("Photo…"),
            lambda: self.ask_to_open(
                tr("Choose a photo"), tr("Pictures") + " (*.jpg *.jpeg *.png *.webp *.gif *.svg)", self._use_photo
            ),
        )
        self.record = button(tr("Record"), self._record)
        self.sound = button(
            tr("Sound…"),
            lambda: self.ask_to_open(
                tr("Choose a sound"), tr("Sounds") + " (*.wav *.mp3 *.ogg *.m4a)", self._use_sound
            ),
        )
        self.plain = button(tr("No photo or sound"), lambda: self.wanted.emit(self._strip))
        self.delete = button(tr("Delete"), lambda: self.wanted.emit(lambda edit: edit.delete(self._place)))
        self._recorder = Recorder(self)
        self._recorder.opened.connect(lambda: self.record.setText(tr("Stop")))
        self._recorder.recorded.connect(self._recorded)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        for title, control in (
            (tr("Label"), self.label),
            (tr("Says"), self.says),
            (tr("Opens"), self.opens),
            ("", self.urgent),
        ):
            form.addRow(title, control)
        form.addRow(row(self.icon, self.colour, self.photo, self.record))
        form.addRow(row(self.sound, self.plain, self.delete))

    def list_pages(self, titles: dict[str, str]) -> None:
        self._paths = list(titles)
        self.opens.clear()
        self.opens.addItems([tr("No page: it speaks"), *titles.values()])

    def show_button(self, boards: BoardSet, path: str, place: int | None) -> None:
        board = boards.board(path)
        shown = board.places[place] if place is not None and place < len(board.places) else None
        self.setEnabled(shown is not None)
        shown = shown or obf.Button()
        self._path, self._place, self._button = path, place or 0, shown
        words, opens = boards.wording(path, shown, self.session.profile.language), boards.link(shown)
        self.label.setText(words.label)
        self.says.setText(words.vocalization)
        self.opens.setCurrentIndex(self._paths.index(opens) + 1 if opens in self._paths else 0)
        self.urgent.setChecked(shown.ext_gazeboard_urgent)
        self.plain.setEnabled(bool(shown.image_id or shown.sound_id))

    def finish(self) -> None:
        """Call it before another button is shown, so that what was typed or recorded goes to this one."""
        self._recorder.stop()
        self._typed("label", self.label)
        self._typed("vocalization", self.says)

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish()  # the microphone is never left on unseen

    def _typed(self, name: str, box: QLineEdit) -> None:
        if not box.isModified():
            return
        box.setModified(False)
        had_recording = self._button.sound_id
        self._change(**{name: box.text().strip() or None})
        if had_recording and not self._button.sound_id:
            self.said.emit(tr("Its recording said the old words, so it was removed. Record it again, or choose Undo."))
        elif name == "label" and self.says.text():
            self.said.emit(tr("It still says “{words}”. Change that under Says.").format(words=self.says.text()))

    def _change(self, **fields: object) -> None:
        self.wanted.emit(lambda edit: edit.change(self._place, fields))

    def _link(self, number: int) -> None:
        self.wanted.emit(
            lambda edit: edit.change(
                self._place, {"load_board": edit.link_to(self._paths[number - 1]) if number else None}
            )
        )

    def _pick_icon(self) -> None:
        picker = IconPicker(self, self.label.text())
        picker.picked.connect(lambda name: self._change(ext_gazeboard_icon=name or None))
        picker.open()

    def _pick_colour(self) -> None:
        dialog = QColorDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(
            lambda colour: self._change(background_color=f"rgb({colour.red()}, {colour.green()}, {colour.blue()})")
        )
        dialog.open()

    def _use_photo(self, path: Path) -> None:
        """Saved afresh and small, which also drops where and when it was taken."""
        image, buffer = read_picture(_read(path), _PHOTO_PX), QBuffer()
        kind = "png" if image.hasAlphaChannel() else "jpeg"
        if image.isNull() or not image.save(buffer, kind):  # type: ignore[call-overload]
            raise UserError(
                tr("{name} is not a picture that can be used. Save it as JPEG or PNG.").format(name=path.name)
            )
        self._attach("images", bytes(buffer.data().data()), f"image/{kind}")

    def _use_sound(self, path: Path) -> None:
        self._attach("sounds", _read(path), guess_type(path)[0] or "audio/wav")

    def _record(self) -> None:
        if self._recorder.is_recording:
            self._recorder.stop()
            return
        self.finish()
        self._recording_for = (self._path, self._button)
        self.record.setText(tr("Wait…"))
        self._recorder.start()

    def _recorded(self, sound: bytes) -> None:
        self.record.setText(tr("Record"))
        if sound:
            self.wanted.emit(partial(_attach_recording, *self._recording_for, sound))
            self.session.speaker.say("", recording=sound)
        else:
            self.said.emit(tr("Nothing was recorded. Check that a microphone is plugged in and allowed."))

    def _attach(self, kind: Kind, content: bytes, content_type: str) -> None:
        self.wanted.emit(lambda edit: edit.attach(self._place, kind, content, content_type))

    def _strip(self, edit: Edit) -> None:
        edit.detach(self._place, "images")
        edit.detach(self._place, "sounds")


def _attach_recording(path: str, meant: obf.Button, sound: bytes, edit: Edit) -> None:
    """The button is looked for afresh, since an edit or an undo during the recording may have moved it."""

    def known_by(each: obf.Button) -> tuple[str, str, str]:
        return each.id, each.label, each.vocalization

    places = edit.boards.board(path).places if path in edit.boards.paths else []
    found = [place for place, each in enumerate(places) if each and known_by(each) == known_by(meant)]
    if not found:
        raise UserError(tr("The button was changed during the recording, so the recording was not kept."))
    open_page, edit.path = edit.path, path
    edit.attach(found[0], "sounds", sound, "audio/x-wav")
    edit.path = open_page


def _read(path: Path) -> bytes:
    if path.stat().st_size > MOST_MEMBER_BYTES:
        raise UserError(
            tr("{name} is too large: the limit is {most} MB.").format(name=path.name, most=MOST_MEMBER_BYTES // 10**6)
        )
    return path.read_bytes()
