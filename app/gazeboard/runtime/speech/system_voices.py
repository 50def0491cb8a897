"""The computer's own voices, through pyttsx3 2.99, with a way round each of that version's faults."""

import locale
import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gazeboard.runtime.speech.voices import Request, Voice, choose_voice

# Where there is one, so that words never touch the disk, and a full disk cannot silence anyone.
_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
# Windows keeps the voices that its Settings app adds here, apart from the older ones that SAPI lists.
_NEWER_WINDOWS_VOICES = r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Voices"
# A Windows locale number holds the language in its low ten bits, and above them the region, where 1 is the main one.
_LANGUAGE_BITS = 0x3FF
_MAIN_REGION = 0x400


class SystemVoices:
    def __init__(self) -> None:
        import pyttsx3

        # eSpeak only writes files here, yet it would look for the sound server first, and wait for a frozen one.
        os.environ["PULSE_SERVER"] = f"unix:{os.devnull}"
        self._engine = pyttsx3.init()
        self._errors: list[Exception] = []
        # pyttsx3 swallows a driver's errors, and would carry on in whichever voice it had before.
        self._engine.connect("error", lambda exception, **_: self._errors.append(exception))
        self._windows_tokens = _windows_tokens() if self._engine.driver_name == "sapi5" else {}
        default = self._engine.getProperty("voice")
        self.voices = [voice._replace(is_default=voice.id == default) for voice in self._list()]

    def synthesise(self, request: Request) -> bytes:
        if voice := choose_voice(self.voices, request.language, request.voice):
            self._use(voice)
        self._engine.setProperty("rate", request.words_per_minute)
        with TemporaryDirectory(prefix="gazeboard-", dir=_IN_MEMORY) as folder:
            sound = Path(folder) / "phrase.wav"
            self._engine.save_to_file(request.text, str(sound))
            self._run_to_the_end()
            if self._errors:
                raise self._errors.pop()
            return sound.read_bytes()

    def _list(self) -> list[Voice]:
        if self._windows_tokens:
            # pyttsx3's own list fails as a whole if one voice has two languages, as in "409;9", or no age or gender.
            return [_windows_voice(token) for token in self._windows_tokens.values()]
        voices = []
        for voice in self._engine.getProperty("voices"):
            language = voice.languages[0] if voice.languages else None
            voices.append(Voice(str(voice.id), str(voice.name), str(language or "").lower().replace("_", "-")))
        return voices

    def _use(self, voice: Voice) -> None:
        if self._windows_tokens:
            # pyttsx3's own setter knows only the older voices.
            self._engine.proxy._driver._tts.Voice = self._windows_tokens[voice.id]
        else:
            self._engine.setProperty("voice", voice.id)

    def _run_to_the_end(self) -> None:
        if self._engine.driver_name == "espeak":
            # eSpeak's loop ends by itself. runAndWait would return early, and can cut the next phrase short.
            self._engine.proxy.startLoop(useDriverLoop=True)
        else:
            self._engine.runAndWait()
            # runAndWait leaves the proxy idle, so the next phrase and its "end the loop" would both run before that
            # loop had begun: the phrase is cut off, or the loop never ends. A busy proxy queues them for the loop.
            self._engine.proxy.setBusy(True)


def _windows_tokens() -> dict[str, Any]:
    from comtypes import COMError
    from comtypes.client import CreateObject

    tokens = list(CreateObject("SAPI.SpVoice").GetVoices())
    with suppress(COMError, OSError):
        newer = CreateObject("SAPI.SpObjectTokenCategory")
        newer.SetId(_NEWER_WINDOWS_VOICES, False)
        tokens.extend(newer.EnumerateTokens())
    return {token.Id: token for token in tokens}


def _windows_voice(token: Any) -> Voice:
    """A voice that a careless installer left without a name or a language can still be chosen by hand."""
    from comtypes import COMError

    name = token.Id.rpartition("\\")[2]
    with suppress(COMError):
        name = token.GetDescription()
    try:
        number = int(token.GetAttribute("Language").partition(";")[0], 16)
    except (COMError, ValueError):
        return Voice(token.Id, name, "")
    code = locale.windows_locale.get(number) or locale.windows_locale.get(number & _LANGUAGE_BITS | _MAIN_REGION, "")
    return Voice(token.Id, name, code.lower().replace("_", "-"))
