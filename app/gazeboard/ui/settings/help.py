"""How the board is used, and the means to study a fault."""

from pathlib import Path

from gazeboard.engine.inputs import PracticeAsked
from gazeboard.runtime.session import Session
from gazeboard.runtime.traces import SUFFIX
from gazeboard.translation import tr
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page


class HelpPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        about_traces = tr(
            "If the board selects by itself, or will not select, record a trace so that the fault can be studied "
            "later. A trace holds where the eyes looked, and no picture or sound. It does show everything that the "
            "patient says while it runs, and their earlier messages, so ask them first."
        )
        about_selecting = tr(
            "They look at a word and keep looking until its ring is full. Then they look back at the middle of the "
            "screen, which gets the board ready for the next word. The practice teaches this in about a minute."
        )
        self.practise = button(tr("Start the practice"), self._practise, "primary")
        self.trace = button("", self._start_or_stop_trace)
        selecting = (label(tr("How a word is chosen"), "heading"), label(about_selecting), row(self.practise, None))
        tracing = (label(tr("Record a trace"), "heading"), label(about_traces), row(self.trace, None))
        row((column(*selecting, label(), *tracing, None), 3), None, on=self)
        session.changed.connect(self._refresh)
        self._refresh()

    def _practise(self) -> None:
        self.done.emit()
        self.session.send(PracticeAsked())

    def _refresh(self) -> None:
        self.trace.setText(tr("Stop recording") if self.session.view.is_recording else tr("Start recording…"))

    def _start_or_stop_trace(self) -> None:
        if self.session.view.is_recording:
            self.session.stop_trace()
            self.said.emit(tr("The trace is saved."))
        else:
            kinds = tr("Gazeboard traces") + f" (*{SUFFIX})"
            self.ask_where_to_save(tr("Record a trace"), f"sitting{SUFFIX}", kinds, self._start_trace)

    def _start_trace(self, path: Path) -> None:
        self.session.start_trace(path)
        self.said.emit(
            tr("Recording to {file}. Go back to the board, and stop it here afterwards.").format(file=path.name)
        )
