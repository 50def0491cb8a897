"""Stand-ins for macOS's and Windows' speech systems, so that pyttsx3's real drivers run anywhere.

`python system_voices.py darwin DEFAULT_VOICE` is the synthesis process as it would be on that system. Each "sound" is a
file whose samples spell the voice's name and the words, so a test can read what was said, and by whom.
"""

import sys
import wave
from collections import deque
from pathlib import Path
from types import ModuleType, SimpleNamespace

MAC_VOICES = {
    "com.apple.speech.synthesis.voice.Albert": "en_US",
    "com.apple.eloquence.es-ES.Grandma": "es_ES",
    "com.apple.voice.compact.en-GB.Daniel": "en_GB",
    "com.apple.voice.compact.es-ES.Monica": "es_ES",
    "com.example.Nameless": None,
    "com.apple.voice.compact.en-US.Samantha": "en_US",
}
OLDER_WINDOWS_VOICES = {"Sam": "409;9", "Careless": None, "David": "409", "Hazel": "809", "Neutral": "C", "Blank": ""}
NEWER_WINDOWS_VOICES = {"Frank": "413"}


def add_module(name, **members):
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(members)
    return module


def pretend_to_be_a_mac(default_voice):
    """Speech takes one turn of the run loop for each word, and stopping it leaves the file as far as it had got."""
    events, stoppers = deque(), []

    class NSObject:
        @classmethod
        def alloc(cls):
            return cls.__new__(cls)

        def init(self):
            return self

    class Stopper(NSObject):
        def init(self):
            self.shouldStop = False
            return self

        def shouldRun(self):
            return not self.shouldStop

        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, _loop: stoppers.append(stopper))
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda _loop: stoppers.pop())

    class Synthesizer(NSObject):
        availableVoices = staticmethod(lambda: list(MAC_VOICES))

        @staticmethod
        def attributesForVoice_(voice):
            known = {"VoiceLocaleIdentifier": MAC_VOICES[voice]} if MAC_VOICES[voice] else {}
            return {"VoiceIdentifier": voice, "VoiceName": voice.rpartition(".")[2], **known}

        def initWithVoice_(self, _voice):
            self.setVoice_(next(voice for voice in MAC_VOICES if voice.endswith(default_voice)))
            self.words = None
            return self

        def setDelegate_(self, delegate):
            self.delegate = delegate

        def setVoice_(self, voice):
            self.voice = lambda: voice

        def setRate_(self, rate):
            self.rate = lambda: rate

        def setVolume_(self, _volume):
            pass

        def volume(self):
            return 1.0

        def startSpeakingString_toURL_(self, text, path):
            self.path, self.words, self.said = Path(path), deque(text.split()), []
            self.write()
            events.append(self.say_a_word)

        def stopSpeaking(self):
            if self.words is not None:
                self.words.clear()

        def say_a_word(self):
            if self.words:
                self.said.append(self.words.popleft())
                self.write()
                events.append(self.say_a_word)
            else:
                self.words = None
                self.delegate.speechSynthesizer_didFinishSpeaking_(self, True)

        def write(self):
            samples = f"|{self.voice().rpartition('.')[2]}|{' '.join(self.said)}|".encode()
            self.path.write_bytes(b"FORM\0\0\0\0AIFFSSND" + (len(samples) + 8).to_bytes(4) + bytes(8) + samples)

    def run_one_event(_mode, _date):
        if events:
            events.popleft()()
            return True
        return False  # as a run loop does when it has nothing to wait for

    def schedule(_delay, target, selector, _info, _repeats):
        events.append(lambda: getattr(target, selector.replace(":", "_"))(None))

    loop = SimpleNamespace(limitDateForMode_=lambda _mode: None, runMode_beforeDate_=run_one_event)
    add_module("objc", python_method=lambda method: method, super=super)
    add_module("AppKit", NSSpeechSynthesizer=Synthesizer)
    add_module(
        "Foundation",
        NSObject=NSObject,
        NSDefaultRunLoopMode="default",
        NSURL=SimpleNamespace(fileURLWithPath_=str),
        NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
        NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
        NSTimer=SimpleNamespace(scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule),
    )
    helper = add_module(
        "PyObjCTools.AppHelper",
        PyObjCAppHelperRunLoopStopper=Stopper,
        stopEventLoop=lambda: stoppers and stoppers[-1].stop(),
    )
    add_module("PyObjCTools", AppHelper=helper)


class COMError(Exception):
    pass


def pretend_to_be_windows(default_voice):
    """A phrase's end is announced by a window message. Like COM, this delivers it during the call or after it."""
    messages = deque()

    class Token:
        def __init__(self, name, language):
            self.Id, self.name, self.language = f"Tokens\\{name}", name, language

        def GetDescription(self):
            return self.name

        def GetAttribute(self, name):
            if self.language is None:
                raise COMError(name)
            return {"Language": self.language, "Gender": "Male", "Age": "Adult"}[name]

    def pump():
        while messages:
            messages.popleft()()

    class SpVoice:
        def __init__(self):
            self.Voice = next(token for token in self.GetVoices() if token.name == default_voice)
            self.AudioOutputStream, self.phrases = None, 0

        def GetVoices(self):
            return [Token(*voice) for voice in OLDER_WINDOWS_VOICES.items()]

        def Speak(self, text, _flags=0):
            is_readable = any(character.isascii() and character.isalnum() for character in text)
            samples = f"|{self.Voice.name}|{text}|".encode() if is_readable else bytes(100)
            self.AudioOutputStream.file.writeframes(samples + bytes(len(samples) % 2))
            messages.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))
            self.phrases += 1
            if self.phrases % 3 == 0:
                pump()

    class SpFileStream:
        def Open(self, path, _mode):
            self.file = wave.open(path, "wb")  # noqa: SIM115
            self.file.setparams((1, 2, 22_050, 0, "NONE", ""))

        def close(self):
            self.file.close()

    class Category:
        def SetId(self, key, _create):
            self.voices = NEWER_WINDOWS_VOICES if key.endswith(r"Speech_OneCore\Voices") else {}

        def EnumerateTokens(self):
            return [Token(*voice) for voice in self.voices.items()]

    classes = {"sapi.spvoice": SpVoice, "sapi.spfilestream": SpFileStream, "sapi.spobjecttokencategory": Category}
    client = add_module(
        "comtypes.client",
        CreateObject=lambda name: classes[name.lower()](),
        GetEvents=lambda voice, sink: setattr(voice, "sink", sink),
    )
    add_module("comtypes", client=client, COMError=COMError)
    add_module("comtypes.gen", SpeechLib=SimpleNamespace(SSFMCreateForWrite=3))
    add_module("pythoncom", PumpWaitingMessages=pump)


def command(system, default_voice):
    return [sys.executable, __file__, system, default_voice]


if __name__ == "__main__":
    import pyttsx3.engine

    from gazeboard.commands.speech_worker import speech_worker

    _, system, default = sys.argv
    {"darwin": pretend_to_be_a_mac, "win32": pretend_to_be_windows}[system](default)
    pyttsx3.engine.sys = SimpleNamespace(platform=system)
    speech_worker()
