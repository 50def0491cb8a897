"""Times the whole app. It needs Linux, an X display, xdotool and a PulseAudio sink, and a quiet machine."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import cv2
import numpy as np
import typer
from PySide6.QtCore import QEvent, QObject, QTimer

import bench
from gazeboard.boards.cells import Action
from gazeboard.boards.paths import opened_at
from gazeboard.capture.frame import Frame
from gazeboard.capture.recordings import in_real_time
from gazeboard.capture.source import Source
from gazeboard.capture.virtual_patient import FPS, asking_for, perform
from gazeboard.engine.events import Spoken
from gazeboard.engine.inputs import PersonOpened
from gazeboard.paths import own_command
from gazeboard.profiles.person import Person
from gazeboard.profiles.store import People
from gazeboard.runtime.replay import replay_video
from gazeboard.tracking.live import TrackedFrame
from gazeboard.ui.window import Window
from gazeboard.zones import DIRECTIONS, Zone

_SAMPLE_S = 10


def seconds_until(condition: Callable[[], object]) -> float:
    started_s = time.monotonic()
    while not condition():
        time.sleep(0.02)
    return time.monotonic() - started_s


def is_on_screen() -> bool:
    return bool(
        subprocess.run(["xdotool", "search", "--onlyvisible", "--name", "^Gazeboard$"], capture_output=True).stdout
    )


def descendants(process: int) -> list[int]:
    children = [
        int(each) for path in Path(f"/proc/{process}/task").glob("*/children") for each in path.read_text().split()
    ]
    return [process, *(each for child in children for each in descendants(child))]


def time_the_command(scratch: Path) -> None:
    writer = cv2.VideoWriter(str(clip := scratch / "no.avi"), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (640, 480))
    for frame in perform([("centre", 2), (Zone.RIGHT, 2), ("centre", 6)]):
        writer.write(frame.picture)
    writer.release()
    spoken_s = next(each.t for each in replay_video(clip, None, None) if isinstance(each, Spoken))
    os.environ["XDG_DATA_HOME"] = str(scratch)
    with subprocess.Popen(own_command()) as app:
        print(f"start to a window: {seconds_until(is_on_screen):.2f} s")
        os.kill(descendants(app.pid)[1], signal.SIGSEGV)
        lost_s = seconds_until(lambda: not is_on_screen())
        print(f"crash to a window again: {lost_s + seconds_until(is_on_screen):.2f} s")
        app.terminate()
    seconds_until(lambda: not is_on_screen())
    with subprocess.Popen(own_command("--video", str(clip))) as app:
        print(f"start to tracking: {seconds_until(People().file('default').path.exists) - spoken_s:.2f} s")
        time.sleep(3)
        sizes_mb = [round(bench.status("VmRSS", each)) for each in descendants(app.pid)]
        print(f"resident memory of the supervisor, the board and its speech processes: {sizes_mb} MB")
        app.terminate()


class PaintTimes(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.delays_ms: list[float] = []
        self._arrived_s = 0.0
        window.session.tracked.connect(self._note_arrival)
        window.canvas.installEventFilter(self)

    def _note_arrival(self, tracked: TrackedFrame) -> None:
        self._arrived_s = tracked.gaze.time_s

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Paint and self._window.canvas.view.pointed:
            arrived_s = self._arrived_s
            QTimer.singleShot(0, lambda: self.delays_ms.append((time.monotonic() - arrived_s) * 1000))
        return False


def share_of_a_core(window: Window, frames: Iterator[Frame], *, resting: bool = False) -> str:
    window.session.watch(Source(lambda: in_real_time(frames), reopens=False))
    bench.pause(3)
    window.bar.answer.click()
    window.canvas.pressed.emit(None)  # a touch wakes the board
    if resting:
        window.session.send(PersonOpened(Person()))  # who starts from home
        boards = window.session.person.boards
        for zone in opened_at(boards, boards.root, "en", DIRECTIONS).path_to(lambda cell: cell.does(Action.REST)):
            window.canvas.pressed.emit(zone)
    started_s = time.process_time()
    bench.pause(_SAMPLE_S)
    return f"{(time.process_time() - started_s) / _SAMPLE_S:.1%} of a core"


def speech_delays_ms(window: Window) -> list[int]:
    loud_s: list[float] = []
    command = [
        "parec",
        "--device=@DEFAULT_MONITOR@",
        "--format=s16le",
        "--rate=8000",
        "--channels=1",
        "--latency-msec=5",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as recorder:

        def listen() -> None:
            while recorder.stdout and (samples := recorder.stdout.read(80)):
                if np.abs(np.frombuffer(samples[: len(samples) // 2 * 2], np.int16)).max(initial=0) > 200:
                    loud_s.append(time.monotonic())

        (listener := threading.Thread(target=listen)).start()
        bench.pause(3)
        delays_ms = []
        for zone in [Zone.LEFT, Zone.RIGHT] * 3:
            loud_s.clear()
            started_s = time.monotonic()
            window.canvas.pressed.emit(zone)
            bench.pause(1.5)
            delays_ms.append(round((loud_s[0] - started_s) * 1000))
        recorder.terminate()
        listener.join()
    return delays_ms


def main(voice: Annotated[str, typer.Option(help="Time only the speech, in this natural voice.")] = "") -> None:
    if voice:
        with bench.board() as window:
            window.session.change(voice=voice)
            print("selection to sound, ms:", speech_delays_ms(window), window.session.speaker.problem)
        return
    with TemporaryDirectory() as scratch:
        time_the_command(Path(scratch))
    with bench.board() as window:
        print("selection to sound, ms:", speech_delays_ms(window))
        paints = PaintTimes(window)
        print(
            "talking:",
            share_of_a_core(window, perform(cycle(asking_for([Zone.LEFT, Zone.UP, Zone.RIGHT] * 9, 1.2)[1:]))),
        )
        print(f"frame to highlight drawn, 95th percentile: {np.percentile(paints.delays_ms, 95):.1f} ms")
        print("resting:", share_of_a_core(window, perform([("centre", 60)]), resting=True))
        room = np.random.default_rng(0).integers(100, 110, (5, 480, 640, 3), np.uint8)
        print("no face:", share_of_a_core(window, (Frame(room[number % 5], number / FPS) for number in count())))


if __name__ == "__main__":
    typer.run(main)
