"""`gazeboard replay`: the board's engine on a recording, with no window or sound."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from gazeboard.access.screen import Screen
from gazeboard.engine import Engine
from gazeboard.events import CalibrationEnded, Event, Selected, Spoken, StateChanged
from gazeboard.language.board import bedside_board
from gazeboard.profiles.profile import Profile
from gazeboard.vision.network import GazeNetwork
from gazeboard.vision.sources import Frame
from gazeboard.vision.tracker import Tracker

_NAMES = {StateChanged: "state", Selected: "selected", Spoken: "spoken", CalibrationEnded: "calibration"}


def replay(frames: Iterable[Frame], network: GazeNetwork) -> Iterator[Event]:
    engine = Engine(bedside_board(), Profile(), Screen())
    with Tracker(network) as tracker:
        for frame in frames:
            yield from engine.see(tracker.track(frame))


def json_lines(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if name := _NAMES.get(type(event)):
            fields = asdict(event)
            yield json.dumps({"t": round(fields.pop("t"), 3), "event": name, **fields})
