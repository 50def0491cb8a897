"""The process that owns pyttsx3, which hangs when threads share it and cannot be stopped once it has begun.

Each line in is a phrase as a JSON string. Each line out is that phrase's sound file in base 64.
"""

import json
import sys
from base64 import b64encode
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import pyttsx3

_WORDS_PER_MINUTE = 160


def main() -> None:
    replies = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # pyttsx3 prints
        engine = pyttsx3.init()
        engine.setProperty("rate", _WORDS_PER_MINUTE)
        for line in sys.stdin.buffer:
            with TemporaryDirectory(prefix="gazeboard-") as folder:
                sound = Path(folder) / "phrase.wav"
                engine.save_to_file(json.loads(line), str(sound))
                if sys.platform == "linux":
                    # eSpeak's loop ends by itself. runAndWait would return early, and can cut the next phrase short.
                    engine.proxy.startLoop(useDriverLoop=True)
                else:
                    engine.runAndWait()
                encoded = b64encode(sound.read_bytes())
            replies.write(encoded + b"\n")
            replies.flush()


if __name__ == "__main__":
    main()
