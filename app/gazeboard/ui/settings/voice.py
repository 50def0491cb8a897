"""The voice, the look of the board, and how the app starts."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox

from gazeboard.runtime import login
from gazeboard.runtime.session import Session
from gazeboard.runtime.speech.checks import installed_voices
from gazeboard.runtime.speech.natural_voices import download, natural_path
from gazeboard.runtime.speech.voices import Voice, is_natural, is_natural_in, missing_voice
from gazeboard.text.languages import pack, translator
from gazeboard.translation import tr
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.form import Form
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page


class VoicePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._installed: list[Voice] = []
        self.form = form = Form(session)
        form.choice("voice", tr("Voice"), {"": ""})
        form.number("words_per_minute", tr("Speed"), 10, " " + tr("words a minute"))
        form.number("volume_percent", tr("Volume"), 10, "%")
        form.number("text_percent", tr("Text size"), 10, "%")
        form.choice("theme", tr("Colours"), {theme: tr(name) for theme, name in names.THEMES.items()})
        form.choice("model", tr("Gaze model"), {model: tr(name) for model, name in names.MODELS.items()})
        self.at_login = QCheckBox(tr("Start Gazeboard when this computer's user logs in"))
        self.at_login.setChecked(login.starts_at_login())
        self.at_login.toggled.connect(lambda wanted: self.attempt(partial(login.start_at_login, wanted)))
        form.rows.addRow("", self.at_login)
        self.listen = button(tr("Listen"), self._listen)
        self.missing = label(style="warning")
        row((column(form, row(self.listen, None, form.reset_button()), self.missing, None), 2), None, on=self)
        session.person_changed.connect(self._offer_voices)
        self._offer_voices()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._installed:
            self.in_background(installed_voices, self._take_installed_voices, "")

    def _take_installed_voices(self, found: list[Voice]) -> None:
        self._installed = found
        self._offer_voices()

    def _offer_voices(self) -> None:
        """Those for the person's language, or every one if none speaks it."""
        language, chosen = self.session.profile.language, self.session.profile.voice
        options = {"": tr("The system's usual voice")}
        for voice, description in pack(language).voices.items():
            to_download = tr("{voice} (to download)").format(voice=tr(description))
            options[voice] = tr(description) if natural_path(voice).exists() else to_download
        offered = [voice for voice in self._installed if voice.speaks(language)] or self._installed
        options |= {voice.id: voice.name for voice in sorted(offered, key=lambda voice: voice.name)}
        if chosen not in options:
            name = next((voice.name for voice in self._installed if voice.id == chosen), chosen)
            options[chosen] = tr("{voice} (not used for this language)").format(voice=name) if self._installed else name
        self.form.offer("voice", options, self._choose_voice)
        self.missing.setText(
            "" if is_natural_in(chosen, language) else missing_voice(self._installed, language, chosen)
        )

    def _choose_voice(self, voice: str) -> None:
        if not is_natural(voice) or natural_path(voice).exists():
            self.session.change(voice=voice)
            return
        self.form.refresh()
        use = partial(self._use_downloaded, voice, self.session.file)
        fetch = partial(self.in_background, partial(download, voice), lambda _: use(), tr("Downloading…"))
        question = tr("Download this voice from huggingface.co? It is up to 120 MB. Nothing else is sent.")
        self.confirm(question, tr("Download"), fetch)

    def _use_downloaded(self, voice: str, wanted_for: object) -> None:
        if self.session.file is wanted_for:  # someone else may have been opened meanwhile
            self.session.change(voice=voice)
        self.said.emit(tr("The voice is ready."))

    def _listen(self) -> None:
        language = self.session.profile.language
        self.session.speaker.say(translator(language)("This is a test of the voice."), language)
