"""Gathers the commands under `gazeboard`."""

import os

from gazeboard.command_line import new_app, run
from gazeboard.commands.board import board
from gazeboard.commands.boards import boards
from gazeboard.commands.demo import demo
from gazeboard.commands.doctor import doctor
from gazeboard.commands.download_voice import download_voice
from gazeboard.commands.replay import replay
from gazeboard.commands.speech_worker import speech_worker
from gazeboard.commands.track import track
from gazeboard.paths import data_folder
from gazeboard.translation import use_corrections

ENVIRONMENT = {
    # The arrays here are tiny, and idle thread pools spin. These must be set before NumPy and OpenCV load.
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "__EGL_VENDOR_LIBRARY_FILENAMES": "",  # or MediaPipe loads a graphics driver, 60 MB of it, and never uses it
    "QT_LOGGING_RULES": "qt.multimedia.*=false",  # it lists each optional library that it lacks
}

app = new_app("Speak with your eyes and an ordinary webcam. With no command, it opens the board.")
app.callback(invoke_without_command=True)(board)
for command in (demo, replay, track, doctor, download_voice):
    app.command()(command)
app.command(hidden=True)(speech_worker)
app.add_typer(boards, name="boards")


def main() -> None:
    os.environ |= ENVIRONMENT | os.environ
    use_corrections(data_folder() / "languages")
    run(app, "gazeboard")
