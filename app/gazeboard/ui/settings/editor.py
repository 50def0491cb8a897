"""The board editor. Each change applies and is saved at once, but one that would move other words asks first."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QScrollArea

from gazeboard.boards import obf
from gazeboard.boards.board_set import BoardSet, bedside
from gazeboard.boards.cells import Cell
from gazeboard.boards.editing import Edit, Phrase, columns
from gazeboard.boards.packages import as_obf, as_obz, read_boards
from gazeboard.boards.paths import in_words, moves, opened_at
from gazeboard.boards.review import Review, review
from gazeboard.engine.inputs import BoardsEdited
from gazeboard.engine.view import View
from gazeboard.runtime.session import Session
from gazeboard.ui.board.canvas import Canvas
from gazeboard.ui.settings.cell_form import CellForm
from gazeboard.ui.settings.grid import PlaceGrid
from gazeboard.ui.settings.list_dialog import NewPageDialog
from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page
from gazeboard.zones import Zone

_OWN_WORDS = "mine.obf"
_MOST_UNDONE = 100
_MOVES_SHOWN = 12
_History = deque[tuple[BoardSet, str]]


class EditorPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._undone: _History = deque()
        self._earlier: _History = deque(maxlen=_MOST_UNDONE)
        self._titles: dict[str, str] = {}
        self._person: object = None
        self.path = ""

        self.pages = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.pages.currentIndexChanged.connect(lambda number: self.open_page(list(self._titles)[number]))
        self.phrase = QLineEdit(placeholderText="Type a phrase to add to this page", maxLength=obf.LONGEST_TEXT)
        self.phrase.returnPressed.connect(self._add_phrase)
        self.add = button("Add", self._add_phrase)
        self.title = QLineEdit(placeholderText="The page's name", maxLength=80)
        self.title.editingFinished.connect(self._rename)
        self.new_page = button("New page…", lambda: NewPageDialog(self, self._add_page).open())
        self.delete_page = button("Delete page", lambda: self.edit(Edit.delete_page))
        self.undo = button("Undo", lambda: self._step(self._earlier, self._undone))
        self.redo = button("Redo", lambda: self._step(self._undone, self._earlier))
        for key, target in ((QKeySequence.StandardKey.Undo, self.undo), (QKeySequence.StandardKey.Redo, self.redo)):
            QShortcut(key, self).activated.connect(target.click)
        self.bring_in = button(
            "Import…", lambda: self.ask_to_open("Import boards", "Boards (*.obf *.obz *.zip *.json)", self._read)
        )
        self.send_out = button("Export…", self._export)
        self.standard = button("Standard boards", lambda: self._apply(bedside(), bedside().root))

        self.grid, self.cell, self.preview = PlaceGrid(), CellForm(session), Canvas()
        self.grid.chosen.connect(self._choose)
        self.grid.dragged.connect(self._swap)
        self.cell.wanted.connect(self.edit)
        self.cell.said.connect(self.said)
        self.preview.pressed.connect(self._explore)
        self.preview.setMinimumHeight(170)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setWidget(self.grid)
        left = column(
            row((self.phrase, 1), self.add), (scroll, 1), row((self.title, 1), self.new_page, self.delete_page)
        )
        right = column(
            self.cell, label("As they see it. Click a group to look inside.", "quiet"), (self.preview, 99), None
        )
        top = row(label("Page"), (self.pages, 1), self.undo, self.redo, self.bring_in, self.send_out, self.standard)
        column(top, (row((left, 3), (right, 2)), 1), on=self)

    @property
    def boards(self) -> BoardSet:
        return self.session.person.boards

    def showEvent(self, event: QShowEvent) -> None:
        if self._person is not self.session.person:
            self._person = self.session.person
            self._earlier.clear()
            self._undone.clear()
            self.path, self.grid.selected = self.boards.member(_OWN_WORDS) or self.boards.root, None
        self._refresh()
        self.phrase.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.preview.setMaximumHeight(max(self.width() * 2 // 9, self.preview.minimumHeight()))  # a screen's shape

    def open_page(self, path: str) -> None:
        self.cell.finish_typing()
        self.path, self.grid.selected = path, None
        self._refresh()

    def edit(self, change: Callable[[Edit], object], *, is_meant_to_move: int = 0) -> None:
        def make() -> None:
            edit, profile = Edit(self.boards, self.path, self.session.profile.language), self.session.profile
            result = change(edit)
            path = result if isinstance(result, str) else edit.path
            moved = (
                list(moves(self.boards, edit.boards, self.path, profile.language, profile.method.zones))
                if edit.path == self.path
                else []
            )
            if len(moved) <= is_meant_to_move:
                self._apply(edit.boards, path)
                return
            lines = [f"“{text}”: {in_words(old)}  →  {in_words(new)}" for text, old, new in moved[:_MOVES_SHOWN]]
            lines += [f"and {len(moved) - _MOVES_SHOWN} more"] * (len(moved) > _MOVES_SHOWN)
            question = "This changes the looks that reach these words, which they may know by heart:\n\n" + "\n".join(
                lines
            )
            self.confirm(question, "Move them", lambda: self._apply(edit.boards, path))

        self.attempt(make)

    def _apply(self, boards: BoardSet, path: str) -> None:
        self._earlier.append((self.boards, self.path))
        self._undone.clear()
        self._show(boards, path)
        if any(cell and cell.label == " ".join(self.phrase.text().split()) for cell in self.grid.cells):
            self.phrase.clear()

    def _step(self, source: _History, other: _History) -> None:
        other.append((self.boards, self.path))
        self._show(*source.pop())

    def _show(self, boards: BoardSet, path: str) -> None:
        self.grid.selected = self.grid.selected if path == self.path else None
        self.path = path
        self.session.send(BoardsEdited(boards))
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
            cell or (Cell(each.label, "mdi6.eye-off-outline", detail="not shown") if each else None)
            for cell, each in zip(boards.cells_by_place(self.path, profile.language), board.places, strict=True)
        ]
        self.grid.show_page(cells, columns(board), colours)
        self.cell.show_button(boards, self.path, self.grid.selected)
        self.title.setText(titles[self.path])
        self.undo.setEnabled(bool(self._earlier))
        self.redo.setEnabled(bool(self._undone))
        self.delete_page.setEnabled(self.path != boards.root)
        self.standard.setEnabled(boards is not bedside())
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
        self.preview.show_view(View(self.session.profile.method, self._navigator.cells))

    def _choose(self, place: int) -> None:
        self.cell.finish_typing()
        self.grid.selected = place
        self._refresh()
        (self.cell.label if self.grid.cells[place] else self.phrase).setFocus()

    def _swap(self, first: int, second: int) -> None:
        self.cell.finish_typing()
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

    def _read(self, path: Path) -> None:
        def read() -> tuple[BoardSet, Review]:
            boards, unsafe = read_boards(path)
            return boards, review(boards, unsafe)

        self.in_background(read, lambda found: self._offer(*found), "Reading…")

    def _offer(self, boards: BoardSet, found: Review) -> None:
        summary = (
            f"It has {found.boards} pages, {found.buttons} buttons and {found.pictures} pictures. It would replace the "
            "present boards. The bedside words, spelling and the call for help stay under “Help, undo, more”."
        )
        self.said.emit("")
        self.confirm(
            "\n\n".join([summary, *found.notes[:8]]), "Use these boards", lambda: self._apply(boards, boards.root)
        )

    def _export(self) -> None:
        boards = self.boards
        kinds = "Board set (*.obz);;One page (*.obf)"
        self.ask_to_save(
            "Export boards", "boards.obz", kinds, lambda path: (as_obf if path.suffix == ".obf" else as_obz)(boards)
        )
