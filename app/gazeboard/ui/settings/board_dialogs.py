"""The editor's questions before it replaces a person's boards: with an import, a standard set or an earlier version."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QListWidget, QPushButton, QWidget

from gazeboard.boards.board_set import BoardSet, CareSetting
from gazeboard.boards.packages import with_language
from gazeboard.boards.review import Review
from gazeboard.profiles.board_history import BoardVersion
from gazeboard.translation import carers_language, for_carers, tr
from gazeboard.ui.widgets.dialogs import confirm
from gazeboard.ui.widgets.layout import Part, button, column, label, row

_WIDTH_PX = 680
_NOTES_SHOWN = 6
_WORDS_SHOWN = 8
_LONGEST_LINE = 240
_OWN_PAGES_STAY = for_carers(
    "The pages, phrases, photos and recordings that you added are kept, under “My words”. "
    "You can go back to the present boards with “Earlier versions”."
)
_SETTINGS = {
    CareSetting.WARD: for_carers("On a ward: suction, turning, the breathing tube, and questions for the staff"),
    CareSetting.HOME: for_carers("At home: also the mask and ventilator, saliva, food, sleep, television and phone"),
}


class _Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(_WIDTH_PX)

    def _lay_out(self, *parts: Part, verb: str, then: Callable[[], object], aside: Part = None) -> QPushButton:
        """Returns the button that goes ahead. The Enter key cancels."""
        cancel, go_ahead = button(tr("Cancel"), self.reject), button(verb, self.accept)
        self.accepted.connect(then)
        column(*parts, row(aside, None, cancel, go_ahead), on=self)
        cancel.setDefault(True)
        return go_ahead


class ImportDialog(_Dialog):
    def __init__(
        self, parent: QWidget, boards: BoardSet, found: Review, language: str, use: Callable[[BoardSet], object]
    ) -> None:
        """`language` is the person's."""
        super().__init__(parent, tr("Import boards"))
        self._boards, self._use = boards, use
        self._found_language = boards.own_language(language)
        counts = tr("Pages: {pages}. Buttons: {buttons}. Pictures: {pictures}.")
        first_words = ", ".join(boards.labels(boards.root, self._found_language)[:_WORDS_SHOWN])[:_LONGEST_LINE]
        self.notes = label("\n".join(note[:_LONGEST_LINE] for note in found.notes[:_NOTES_SHOWN]), "quiet")
        self.language = QComboBox()
        for code, name in _language_names(self._found_language).items():
            self.language.addItem(name, code)
        self.language.setCurrentIndex(self.language.findData(self._found_language))
        # The standard boards follow the person's language, so there is nothing to ask.
        asking: list[Part] = [] if boards.is_bedside else [row(label(tr("Read them out in")), (self.language, 1))]
        self.use = self._lay_out(
            label(counts.format(pages=found.boards, buttons=found.buttons, pictures=found.pictures), "large"),
            label(tr("They start with: {words}").format(words=first_words)),
            *asking,
            label(tr("They replace the present boards. Bedside words, spelling and calling stay in the menu.")),
            label(tr(_OWN_PAGES_STAY)),
            self.notes,
            verb=tr("Use these boards"),
            then=self._finish,
        )

    def _finish(self) -> None:
        chosen = self.language.currentData()
        self._use(self._boards if chosen == self._found_language else with_language(self._boards, chosen))


class StandardDialog(_Dialog):
    def __init__(self, parent: QWidget, present: CareSetting, use: Callable[[CareSetting], object]) -> None:
        super().__init__(parent, tr("Standard boards"))
        settings = list(_SETTINGS)
        self.choices = QListWidget()
        self.choices.addItems([tr(text) for text in _SETTINGS.values()])
        self.choices.setCurrentRow(settings.index(present))
        self.choices.setFixedHeight(self.choices.sizeHintForRow(0) * (len(settings) + 1))
        self.use = self._lay_out(
            label(tr("Where are they cared for?"), "large"),
            self.choices,
            label(tr("The two sets differ under Care. Yes, No, the urgent words and spelling do not move.")),
            label(tr(_OWN_PAGES_STAY)),
            verb=tr("Use these boards"),
            then=lambda: use(settings[self.choices.currentRow()]),
        )


class VersionsDialog(_Dialog):
    def __init__(
        self,
        parent: QWidget,
        versions: Sequence[BoardVersion],
        use: Callable[[BoardVersion], object],
        forget: Callable[[], object],
    ) -> None:
        super().__init__(parent, tr("Earlier versions"))
        self._forget = forget
        self.list = QListWidget()
        self.list.addItems([_described(each) for each in versions])
        self.list.setCurrentRow(0)
        self.forget = button(tr("Forget them all…"), self._ask_to_forget)
        self.use = self._lay_out(
            label(tr("Going back keeps the present boards in this list too.")),
            (self.list, 1),
            verb=tr("Go back to this version"),
            then=lambda: use(versions[self.list.currentRow()]),
            aside=self.forget,
        )

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            self._forget()
            self.reject()

        question = tr("Forget every earlier version, with the photos and recordings that only they have?")
        confirm(self, question, tr("Forget"), forget)


def _described(version: BoardVersion) -> str:
    until = QDateTime.fromSecsSinceEpoch(int(version.until.timestamp()))
    when = QLocale(carers_language()).toString(until, "d MMMM yyyy, HH:mm")
    if version.was_replaced:
        wording = tr("{when}: before other boards replaced them (pages: {pages})")
    else:
        wording = tr("{when}: before they were edited (pages: {pages})")
    return wording.format(when=when, pages=len(version.boards.paths))


def _language_names(found: str) -> dict[str, str]:
    """In the carer's language and in order: each with a two-letter code, and the one that was found."""
    from babel import Locale, localedata  # here, so that opening Settings does not wait for it

    names = Locale(carers_language() if localedata.exists(carers_language()) else "en").languages
    codes = {code for code in map(str, names) if len(code) == 2 and localedata.exists(code)} | {found}
    return dict(sorted(((code, str(names.get(code, code)).capitalize()) for code in codes), key=lambda each: each[1]))
