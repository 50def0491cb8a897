"""`gazeboard speech-worker`, which the board starts for itself."""

import json


def speech_worker(voices: bool = False) -> None:
    from gazeboard.runtime.speech import worker

    print(json.dumps(worker.system_voices())) if voices else worker.main()
