"""The carer's strip under the board: what is happening, what is wrong, and buttons that only a hand can press."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from gazeboard.engine.events import State
from gazeboard.engine.inputs import CallAnswered, RepeatAsked, StopAsked
from gazeboard.runtime.session import Session
from gazeboard.translation import for_carers, tr
from gazeboard.ui.widgets.layout import button, column, label, row

_STATUS = {
    State.NO_PICTURE: for_carers("Mouse, touch and arrow keys work."),
    State.NO_FACE: for_carers("The patient's face is not in view."),
    State.EYES_CLOSED: for_carers("Eyes closed."),
    State.HEAD_TURNED: for_carers("Head turned away."),
    State.UNSURE: for_carers("The eyes cannot be seen clearly."),
    State.FINDING_NEUTRAL: for_carers("Look at the mark in the middle."),
    State.WAITING_FOR_CENTRE: for_carers("Look back to the middle."),
    State.READY: for_carers("Ready."),
    State.CALIBRATING: for_carers("Press Stop to leave."),
    State.PAUSED: for_carers("Paused while they look around. It goes on when they look at the middle."),
    State.RESTING: for_carers("Resting. Touch the board to wake it."),
}


class Bar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.is_covered = False
        """A carer's screen hides the board, so what the board is waiting for is beside the point."""
        self.status, self.problems, self.calls = label(style="quiet"), label(style="warning"), label(style="alarm")
        self.signs = label(style="warning")
        self.signs.setWordWrap(False)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # the board must not jump
        self.answer = button("", lambda: session.send(CallAnswered()), "alarm")
        self.repeat = button("", lambda: session.send(RepeatAsked()))
        self.stop = button("", lambda: session.send(StopAsked()))
        self.ask, self.demo, self.settings, self.leave = (button("") for _ in range(4))
        buttons = (self.repeat, self.stop, self.ask, self.demo, self.settings, self.leave)
        for each in (self.answer, *buttons):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.extras = row()
        last_row = row((self.status, 1), self.signs, *buttons)
        whole = column(row((self.calls, 1), self.answer), self.problems, self.extras, last_row, on=self)
        whole.setContentsMargins(10, 2, 10, 4)
        whole.setSpacing(2)
        session.changed.connect(self._refresh)
        session.person_changed.connect(self._name_buttons)
        self._name_buttons()
        self._refresh()

    def _name_buttons(self) -> None:
        self.answer.setText(tr("I'm here (A)"))
        self.repeat.setText(tr("Say again"))
        self.stop.setText(tr("Stop"))
        self.ask.setText(tr("Ask…"))
        self.demo.setText(tr("Demo"))
        self.settings.setText(tr("Settings"))
        self.leave.setText(tr("Quit"))

    def _refresh(self) -> None:
        """It runs for every frame. Qt does nothing when a widget is set to what it already shows."""
        session, view = self._session, self._session.view
        self.status.setText(session.alerts.news or session.note or ("" if self.is_covered else self._status()))
        recording = tr("Recording a trace") if view.is_recording else ""
        signs = "   ".join(f"● {sign}" for sign in (session.listener.sign, recording) if sign)
        for widget, text in (
            (self.problems, "  ".join(session.problems)),
            (self.calls, "  ".join(view.calls)),
            (self.signs, signs),
        ):
            widget.setText(text)
            widget.setVisible(bool(text))
        self.answer.setVisible(bool(view.calls))
        self.demo.setVisible(view.demo is None)
        self.repeat.setEnabled(bool(view.message) and not view.is_taken_back)
        self.stop.setEnabled(session.speaker.speaking or view.can_be_stopped)

    def _status(self) -> str:
        view = self._session.view
        if view.demo and view.state is State.NO_FACE:
            return tr("Sit in front of the camera, in the middle.")
        return tr(_STATUS[view.state])
