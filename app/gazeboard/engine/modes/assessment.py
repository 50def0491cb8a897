"""The access check: the person follows a dot and blinks on request, with spoken prompts."""

from dataclasses import replace

from gazeboard.access.assessment import AccessCheck
from gazeboard.engine.events import Assessed
from gazeboard.engine.modes.base import Context
from gazeboard.engine.modes.dot import DotMode
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample


class AssessmentMode(DotMode):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._check = AccessCheck(context.selection.screen, context.profile.eyes)

    @property
    def is_blink_asked_for(self) -> bool:
        return self._check.blink is not None

    def add_to(self, view: View) -> View:
        return replace(super().add_to(view), dot=self._check.target, prompt=self.context.word(self._check.prompt))

    def measure(self, sample: GazeSample) -> None:
        context, check, prompt_before = self.context, self._check, self._check.prompt
        assessment = check.update(sample)
        context.selection.sound_blink(check.blink)
        if check.prompt not in ("", prompt_before):
            context.talk.prompt(context.word(check.prompt))
        if assessment:
            context.modes.pop()
            context.outbox.add(Assessed(context.time_s, assessment))
