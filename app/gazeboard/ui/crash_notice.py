"""What stands in the board's place when it will not stay up. It uses as little as it can of what may be broken."""

import signal
from contextlib import suppress

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from gazeboard.runtime import supervisor
from gazeboard.runtime.speech.output import Output
from gazeboard.runtime.speech.sounds import tones
from gazeboard.translation import set_carers_language, tr

_SOUND_EVERY_MS = 10_000  # as often as a call for help
_CHIME_HZ = (880, 660, 440, 880, 660, 440)
_STYLE = """
QWidget {{ background: #14181d; color: white; font-size: {text_px}px; }}
QLabel#heading {{ color: #ffd54a; font-size: {heading_px}px; font-weight: bold; }}
QPushButton {{ background: #33404e; border: none; border-radius: 10px; padding: 0.6em 1.4em; }}
"""


class CrashNotice(QWidget):
    def __init__(self) -> None:
        super().__init__(windowTitle="Gazeboard")
        heading = QLabel(tr("Gazeboard has stopped working"))
        heading.setObjectName("heading")
        advice = QLabel(
            tr(
                "The person cannot speak or call for help with it. Stay with them, and use a paper board.\n\n"
                "It tries again every minute. If it does not come back, restart the computer."
            )
        )
        self.try_now = QPushButton(tr("Try now"))
        self.try_now.clicked.connect(self._try_again)
        self.leave = QPushButton(tr("Quit"))
        self.leave.clicked.connect(self.close)
        self._lay_out([heading, advice], [self.try_now, self.leave])

        self._retry = QTimer(self, singleShot=True, interval=round(supervisor.NOTICE_S * 1000))
        self._retry.timeout.connect(self._try_again)
        self._retry.start()
        self._output = Output(self)
        self._output.ended.connect(self._beep_if_unheard)
        self._reminder = QTimer(self, interval=_SOUND_EVERY_MS)
        self._reminder.timeout.connect(self._sound)
        self._reminder.start()
        QTimer.singleShot(0, self, self._sound)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A patient's switch is a key, and must never reach Quit."""
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._sound()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._retry.stop()
        self._reminder.stop()
        self._output.close()

    def _lay_out(self, labels: list[QLabel], buttons: list[QPushButton]) -> None:
        text_px = self.screen().size().height() // 26
        self.setStyleSheet(_STYLE.format(text_px=text_px, heading_px=2 * text_px))
        column = QVBoxLayout(self)
        column.setContentsMargins(*[2 * text_px] * 4)
        column.setSpacing(2 * text_px)
        column.addStretch()
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setWordWrap(True)
            column.addWidget(label)
        row = QHBoxLayout()
        row.addStretch()
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            row.addWidget(button)
        row.addStretch()
        column.addLayout(row)
        column.addStretch()

    def _sound(self) -> None:
        self._output.check(make_audible=True)
        self._output.play(tones(*_CHIME_HZ), 1.0)

    def _beep_if_unheard(self, was_played: bool) -> None:
        if not was_played:
            QApplication.beep()

    def _try_again(self) -> None:
        QApplication.exit(supervisor.TRY_AGAIN)


def show_notice() -> int:
    """The exit status: `TRY_AGAIN`, or 0 if someone chose to quit."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    with suppress(Exception):  # the profile may be the very thing that fails, and English is better than no notice
        from gazeboard.profiles.store import People, read_person

        people = People()
        set_carers_language(read_person(people.file(people.last_used()).path)[0].profile.staff_language)
    app = QApplication(["gazeboard"])
    notice = CrashNotice()
    notice.setGeometry(app.primaryScreen().geometry())
    notice.showFullScreen()
    supervisor.end_if_hung_for(supervisor.NOTICE_S + supervisor.HUNG_S)
    status = app.exec()
    notice.close()
    return status
