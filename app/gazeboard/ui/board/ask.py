"""A carer types up to four answers, which become the tiles for one question."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from gazeboard.engine.inputs import QuestionAsked
from gazeboard.translation import tr
from gazeboard.ui.widgets.card import Card
from gazeboard.ui.widgets.layout import button, column, label, row

_LONGEST_ANSWER = 80  # more would not be readable on a tile
_LONGEST_QUESTION = 200


class AskScreen(QWidget):
    asked = Signal(QuestionAsked)
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.question = QLineEdit(
            placeholderText=tr("For example, what would you like to drink?"), maxLength=_LONGEST_QUESTION
        )
        examples = (tr("For example, tea"), tr("For example, coffee"), "", "")
        self.answers = [QLineEdit(placeholderText=each, maxLength=_LONGEST_ANSWER) for each in examples]
        self.ask = button(tr("Ask"), self._ask, "primary")
        self.ask.setEnabled(False)
        self.cancel = button(tr("Cancel"), self.cancelled.emit)
        form = QFormLayout(verticalSpacing=12, horizontalSpacing=16)
        form.addRow(tr("Question"), self.question)
        for number, box in enumerate(self.answers, start=1):
            form.addRow(tr("Answer {number}").format(number=number), box)
            box.textChanged.connect(lambda: self.ask.setEnabled(bool(self._typed_answers())))
        for box, following in zip([self.question, *self.answers], self.answers, strict=False):
            box.returnPressed.connect(following.setFocus)
        self.answers[-1].returnPressed.connect(self.ask.click)
        about = tr(
            "Type up to four answers. They become the tiles for this one question, together with “None of these”. "
            "You can leave the question empty and ask it aloud."
        )
        card = Card(label(about), form, row(None, self.cancel, self.ask))
        column(label(tr("Ask a question"), "title"), (card, 1), on=self).setContentsMargins(40, 20, 40, 12)
        self.setFocusProxy(self.question)

    def _typed_answers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (" ".join(box.text().split()) for box in self.answers))))

    def _ask(self) -> None:
        self.asked.emit(QuestionAsked(" ".join(self.question.text().split()), self._typed_answers()))
