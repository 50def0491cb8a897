"""The board editor. Each change applies and is saved at once, but one that would move other words asks first."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent, QUndoCommand, QUndoStack
from PySide6.QtWidgets import QComboBox, QLineEdit, QScrollArea

from gazeboard.boards import obf
from gazeboard.boards.board_set import OWN_WORDS, BoardSet, bedside
from gazeboard.boards.cells import Cell
from gazeboard.boards.editing import Edit, Phrase, columns
from gazeboard.boards.navigation import Path as Looks
from gazeboard.boards.packages import as_obf, as_obz, read_boards
from gazeboard.boards.paths import moves, opened_at
from gazeboard.boards.replacing import with_own_pages
from gazeboard.boards.review import Review, review
from gazeboard.engine.inputs import BoardsEdited
from gazeboard.engine.view import View
from gazeboard.runtime.session import Session
from gazeboard.translation import tr
from gazeboard.ui.board.canvas import Canvas
from gazeboard.ui.settings.board_dialogs import ImportDialog, StandardDialog, VersionsDialog
from gazeboard.ui.settings.cell_form import CellForm
from gazeboard.ui.settings.grid import PlaceGrid
from gazeboard.ui.settings.list_dialog import LONGEST_TITLE, NewPageDialog
from gazeboard.ui.widgets import names, theme
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page
from gazeboard.zones import Zone

_MOST_UNDONE = 100
_MOVES_SHOWN = 12  # what fits in a dialog on a small laptop


class _Change(QUndoCommand):
    """A set never changes, so undoing is showing the one from before."""

    def __init__(self, show_before: Callable[[], None], show_after: Callable[[], None]) -> None:
        super().__init__()
        self._show_before = show_before
        self._show_after = show_after

    def undo(self) -> None:
        self._show_before()

    def redo(self) -> None:
        self._show_after()


class EditorPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._changes = QUndoStack(self, undoLimit=_MOST_UNDONE)
        self._titles: dict[str, str] = {}
        self._shown: tuple[object, object] = (None, None)
        """The person and the boards that the changes were made to."""
        self.path = ""

        self.pages = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.pages.currentIndexChanged.connect(lambda number: self.open_page(list(self._titles)[number]))
        self.phrase = QLineEdit(placeholderText=tr("Type a phrase to add to this page"), maxLength=obf.LONGEST_TEXT)
        self.phrase.returnPressed.connect(self._add_phrase)
        self.add = button(tr("Add"), self._add_phrase)
        self.title = QLineEdit(placeholderText=tr("The page's name"), maxLength=LONGEST_TITLE)
        self.title.editingFinished.connect(self._rename)
        self.new_page = button(tr("New page…"), lambda: NewPageDialog(self, self._add_page).open())
        self.delete_page = button(tr("Delete page"), lambda: self.edit(Edit.delete_page))
        self.undo = button(tr("Undo"), self._changes.undo)
        self.redo = button(tr("Redo"), self._changes.redo)
        for key, target, can in (
            (QKeySequence.StandardKey.Undo, self.undo, self._changes.canUndoChanged),
            (QKeySequence.StandardKey.Redo, self.redo, self._changes.canRedoChanged),
        ):
            QShortcut(key, self).activated.connect(target.click)
            target.setEnabled(False)
            can.connect(target.setEnabled)
        self.bring_in = button(tr("Import…"), self._ask_to_import)
        self.send_out = button(tr("Export…"), self._export)
        self.standard = button(tr("Standard boards…"), self._offer_standard)
        self.versions = button(tr("Earlier versions…"), self._offer_versions)

        self.grid = PlaceGrid()
        self.grid.chosen.connect(self._choose)
        self.grid.dragged.connect(self._swap)
        self.cell = CellForm(session)
        self.cell.wanted.connect(self.edit)
        self.cell.said.connect(self.said)
        self.preview = Canvas()
        self.preview.pressed.connect(self._explore)
        self.preview.setMinimumHeight(170)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setWidget(self.grid)
        left = column(
            row(label(tr("Page")), (self.pages, 1), self.undo, self.redo),
            row((self.phrase, 1), self.add),
            (scroll, 1),
            row((self.title, 1), self.new_page, self.delete_page),
        )
        explanation = label(tr("As they see it. Click a group to look inside."), "quiet")
        right = column(self.cell, explanation, (self.preview, 99), None)
        whole_set = row(self.bring_in, self.send_out, self.standard, self.versions, None)
        column((row((left, 3), (right, 2)), 1), whole_set, on=self)

    @property
    def boards(self) -> BoardSet:
        return self.session.person.boards

    def showEvent(self, event: QShowEvent) -> None:
        person, boards = self._shown
        if person is not self.session.person or boards is not self.boards:
            self._changes.clear()
            self._shown = (self.session.person, self.boards)
            self.path = OWN_WORDS if OWN_WORDS in self.boards.paths else self.boards.root
            self.grid.selected = None
        self._refresh()
        self.phrase.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.preview.setMaximumHeight(max(self.width() * 2 // 9, self.preview.minimumHeight()))  # a screen's shape

    def open_page(self, path: str) -> None:
        self.cell.finish()
        self.path, self.grid.selected = path, None
        self._refresh()

    def edit(self, change: Callable[[Edit], object], *, is_meant_to_move: int = 0) -> None:
        """`change` may return the path of a page to open. `is_meant_to_move` words may move without a question."""
        self.attempt(partial(self._edit, change, is_meant_to_move))

    def _edit(self, change: Callable[[Edit], object], is_meant_to_move: int) -> None:
        profile = self.session.profile
        edit = Edit(self.boards, self.path, profile.language)
        result = change(edit)
        apply = partial(self._apply, edit.boards, result if isinstance(result, str) else edit.path)
        moved = []
        if edit.path == self.path:
            moved = list(moves(self.boards, edit.boards, self.path, profile.language, profile.method.zones))
        if len(moved) <= is_meant_to_move:
            apply()
            return
        lines = [f"“{text}”: {_in_words(old)}  →  {_in_words(new)}" for text, old, new in moved[:_MOVES_SHOWN]]
        if len(moved) > _MOVES_SHOWN:
            lines.append(tr("and {count} more").format(count=len(moved) - _MOVES_SHOWN))
        question = tr("This changes the looks that reach these words, which they may know by heart:")
        self.confirm("\n".join([question, "", *lines]), tr("Move them"), apply)

    def _apply(self, boards: BoardSet, path: str) -> None:
        self._changes.push(_Change(partial(self._show, self.boards, self.path), partial(self._show, boards, path)))
        if any(cell and cell.label == " ".join(self.phrase.text().split()) for cell in self.grid.cells):
            self.phrase.clear()

    def _show(self, boards: BoardSet, path: str) -> None:
        self.grid.selected = self.grid.selected if path == self.path else None
        self.path = path
        self.session.send(BoardsEdited(boards))
        self._shown = (self.session.person, boards)
        self.said.emit("")
        self._refresh()

    def _refresh(self) -> None:
        boards, profile = self.boards, self.session.profile
        titles = {path: boards.title(path) for path in boards.paths}
        with QSignalBlocker(self.pages):
            if titles != self._titles:
                self._titles = titles
                self.pages.clear()
                self.pages.addItems(list(titles.values()))
                self.cell.list_pages(titles)
            self.pages.setCurrentIndex(boards.paths.index(self.path))
        board, colours = boards.board(self.path), theme.THEMES[profile.theme]
        # A button that the patient is not shown must still be there to mend or delete.
        cells = [
            cell or (Cell(each.label, "mdi6.eye-off-outline", detail=tr("not shown")) if each else None)
            for cell, each in zip(boards.cells_by_place(self.path, profile.language), board.places, strict=True)
        ]
        self.grid.show_page(cells, columns(board), colours)
        self.cell.show_button(boards, self.path, self.grid.selected)
        self.title.setText(titles[self.path])
        self.delete_page.setEnabled(self.path != boards.root)
        self.versions.setEnabled(bool(self.session.file and self.session.file.history.versions))
        self._navigator = opened_at(boards, self.path, profile.language, profile.method.zones)
        self.preview.colours = colours
        self._explore(None)

    def _explore(self, zone: Zone | None) -> None:
        cell = self._navigator.cells.get(zone) if zone else None
        if cell and not cell.group:
            self._refresh()
            return
        if cell:
            self._navigator.follow(cell)
        self.preview.show_view(
            View(self.session.profile.method, self._navigator.cells, previews=self._navigator.previews)
        )

    def _choose(self, place: int) -> None:
        self.cell.finish()
        self.grid.selected = place
        self._refresh()
        (self.cell.label if self.grid.cells[place] else self.phrase).setFocus()

    def _swap(self, first: int, second: int) -> None:
        self.cell.finish()
        self.grid.selected = second
        self.edit(lambda edit: edit.swap(first, second), is_meant_to_move=2)

    def _add_phrase(self) -> None:
        chosen, cells = self.grid.selected, self.grid.cells
        place = chosen if chosen is not None and chosen < len(cells) and cells[chosen] is None else None
        if text := " ".join(self.phrase.text().split()):
            self.edit(lambda edit: edit.add({"label": text}, place))

    def _add_page(self, title: str, phrases: list[Phrase]) -> None:
        self.edit(lambda edit: edit.add_page(title, phrases))

    def _rename(self) -> None:
        if self.title.isModified() and (title := self.title.text().strip()):
            self.title.setModified(False)
            self.edit(lambda edit: edit.rename_page(title))

    def _ask_to_import(self) -> None:
        self.ask_to_open(tr("Import boards"), tr("Boards") + " (*.obf *.obz *.zip *.json)", self._read)

    def _read(self, path: Path) -> None:
        def read() -> tuple[BoardSet, Review]:
            boards, unsafe = read_boards(path)
            return boards, review(boards, unsafe)

        def offer(found: tuple[BoardSet, Review]) -> None:
            self.said.emit("")
            ImportDialog(self, *found, self.session.profile.language, self._replace).open()

        self.in_background(read, offer, tr("Reading…"))

    def _offer_standard(self) -> None:
        StandardDialog(self, self.boards.setting(), lambda setting: self._replace(bedside(setting))).open()

    def _replace(self, new: BoardSet) -> None:
        def replace() -> None:
            self.cell.finish()
            self._use(with_own_pages(new, self.boards, self.session.profile.language))

        self.attempt(replace)

    def _use(self, boards: BoardSet) -> None:
        self.grid.selected = None
        self._apply(boards, boards.root)

    def _offer_versions(self) -> None:
        def forget() -> None:
            history.forget_versions()
            self.session.save()
            self._refresh()

        assert self.session.file is not None
        self.cell.finish()
        history = self.session.file.history
        VersionsDialog(self, history.versions, lambda version: self._use(version.boards), forget).open()

    def _export(self) -> None:
        self.cell.finish()
        boards = self.boards
        kinds = tr("Board set") + " (*.obz);;" + tr("One page") + " (*.obf)"
        self.ask_to_save(
            tr("Export boards"),
            "boards.obz",
            kinds,
            lambda path: (as_obf if path.suffix.lower() == ".obf" else as_obz)(boards),
        )


def _in_words(looks: Looks) -> str:
    return ", ".join(names.direction(zone) if zone else tr("wait") for zone in looks)
