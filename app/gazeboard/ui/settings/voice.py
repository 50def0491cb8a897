"""The voice, the look of the board, and how the app starts."""

import json
import subprocess
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox

from gazeboard.paths import own_command
from gazeboard.runtime import login
from gazeboard.runtime.session import Session
from gazeboard.runtime.speech import voices
from gazeboard.text.languages import LANGUAGES, translator
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.form import Form
from gazeboard.ui.widgets.layout import button, column, row
from gazeboard.ui.widgets.page import Page


def _system_voices() -> list[tuple[str, str, str]]:
    listed = subprocess.run(own_command("speech-worker", "--voices"), capture_output=True, timeout=20).stdout
    return list(json.loads(listed or b"[]"))


class VoicePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._system: list[tuple[str, str, str]] = []
        self.form = form = Form(session)
        form.choice("language", "Language", LANGUAGES)
        form.choice("voice", "Voice", {"": ""})
        form.number("words_per_minute", "Speed", 10, " words a minute")
        form.number("volume_percent", "Volume", 10, "%")
        form.number("text_percent", "Text size", 10, "%")
        form.choice("theme", "Colours", names.THEMES)
        form.choice("model", "Gaze model", names.MODELS)
        self.at_login = QCheckBox("Start Gazeboard when this computer's user logs in")
        self.at_login.setChecked(login.starts_at_login())
        self.at_login.toggled.connect(lambda wanted: self.attempt(partial(login.start_at_login, wanted)))
        form.rows.addRow("", self.at_login)
        self.listen = button("Listen", self._listen)
        row((column(form, row(self.listen, None, form.reset_button()), None), 2), None, on=self)
        session.person_changed.connect(self._offer_voices)
        self._offer_voices()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._system:
            self.in_background(_system_voices, self._take_system_voices, "")

    def _take_system_voices(self, found: list[tuple[str, str, str]]) -> None:
        self._system = found
        self._offer_voices()

    def _offer_voices(self) -> None:
        language, options = self.session.profile.language, {"": "The system's usual voice"}
        for voice, name in voices.NATURAL.items():
            if voice.startswith(language):
                options[voice] = name if voices.natural_path(voice).exists() else f"{name} (to download)"
        options |= {voice: name for voice, name, locale in self._system if locale.partition("-")[0] == language}
        self.form.offer("voice", options, self._choose_voice)

    def _choose_voice(self, voice: str) -> None:
        if voice not in voices.NATURAL or voices.natural_path(voice).exists():
            self.session.change(voice=voice)
            return
        self.form.refresh()
        fetch = partial(self.in_background, partial(voices.download, voice), lambda _: self._use(voice), "Downloading…")
        self.confirm(
            "Download this voice from huggingface.co? It is 60 to 120 MB. Nothing else is sent.", "Download", fetch
        )

    def _use(self, voice: str) -> None:
        self.session.change(voice=voice)
        self.said.emit("The voice is ready.")

    def _listen(self) -> None:
        language = self.session.profile.language
        self.session.speaker.say(translator(language)("This is a test of the voice."), language)
