"""The carer's strip under the board: what is happening, what is wrong, and buttons that only a hand can press."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from gazeboard.engine.core import Engine
from gazeboard.engine.events import State
from gazeboard.runtime.session import Session
from gazeboard.ui.widgets.layout import button, column, label, row

_STATUS = {
    State.NO_PICTURE: "Mouse, touch and arrow keys work.",
    State.NO_FACE: "The patient's face is not in view.",
    State.EYES_CLOSED: "Eyes closed.",
    State.HEAD_TURNED: "Head turned away.",
    State.UNSURE: "The eyes cannot be seen clearly.",
    State.FINDING_NEUTRAL: "Look at the mark in the middle.",
    State.WAITING_FOR_CENTRE: "Look back to the middle.",
    State.READY: "Ready.",
    State.CALIBRATING: "Press Stop to leave.",
    State.RESTING: "Resting. Touch the board to wake it.",
}


class Bar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.status, self.problems, self.provider = label(style="quiet"), label(style="warning"), label(style="quiet")
        self.calls = label(style="alarm")
        self.provider.setWordWrap(False)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # the board must not jump
        self.answer = button("I'm here (A)", lambda: session.do(lambda engine: engine.talk.answer_call()), "alarm")
        self.repeat = button("Say again", lambda: session.do(lambda engine: engine.talk.repeat()))
        self.stop, self.demo, self.settings, self.leave = map(button, ("Stop", "Demo", "Settings", "Quit"))
        self.stop.clicked.connect(self._stop)
        buttons = (self.repeat, self.stop, self.demo, self.settings, self.leave)
        for each in (self.answer, *buttons):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.extras = row()
        parts = (
            row((self.calls, 1), self.answer),
            self.problems,
            self.extras,
            row((self.status, 1), self.provider, *buttons),
        )
        column(*parts, on=self).setContentsMargins(10, 2, 10, 4)
        self.layout().setSpacing(2)  # type: ignore[union-attr]
        session.changed.connect(self._refresh)
        self._refresh()

    def _stop(self) -> None:
        self._session.speaker.stop()
        self._session.do(Engine.interrupt)

    def _refresh(self) -> None:
        session, engine = self._session, self._session.engine
        live, calls = session.feed.live, engine.talk.alarm.calls
        is_seat_empty = session.takes_turns and engine.state is State.NO_FACE
        status = "Sit in front of the camera, in the middle." if is_seat_empty else _STATUS[engine.state]
        shown = (
            session.note or status * (not session.is_watched),
            "  ".join(session.problems),
            f"Gaze on {live.provider}" if live and live.provider else "",
            "  ".join(calls),
            bool(engine.talk.composer.message),
            session.speaker.speaking or engine.can_be_interrupted,
        )
        if shown != self._shown:
            self._shown = shown
            for widget, text in zip((self.status, self.problems, self.provider, self.calls), shown[:4], strict=True):
                widget.setText(text)
            self.problems.setVisible(bool(shown[1]))
            self.calls.setVisible(bool(calls))
            self.answer.setVisible(bool(calls))
            self.repeat.setEnabled(shown[4])
            self.stop.setEnabled(shown[5])
