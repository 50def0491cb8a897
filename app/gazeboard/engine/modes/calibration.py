"""Calibration: the person follows a dot, and what is learnt is kept if it helps."""

from dataclasses import replace

from gazeboard.access.routine import CalibrationRun, Routine
from gazeboard.engine.events import CalibrationEnded
from gazeboard.engine.modes.base import Context
from gazeboard.engine.modes.dot import DotMode
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample


class CalibrationMode(DotMode):
    def __init__(self, context: Context, routine: Routine) -> None:
        super().__init__(context)
        profile, screen = context.profile, context.selection.screen
        self._run = CalibrationRun(routine, profile.method, profile.calibration, screen)

    def add_to(self, view: View) -> View:
        return replace(super().add_to(view), dot=self._run.target, prompt=self.context.word(self._run.prompt))

    def measure(self, sample: GazeSample) -> None:
        context = self.context
        if outcome := self._run.update(sample):
            context.modes.pop()
            context.outbox.add(CalibrationEnded(context.time_s, outcome.summary))
            if outcome.calibration:
                context.change_profile(context.profile.calibrated(outcome.calibration))
                context.selection.selector.begin_at_calibrated_centre(self._run.resting)
