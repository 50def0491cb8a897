"""`gazeboard replay`: the board's engine on a recording, with no window or sound."""

import json
from collections.abc import Iterable, Iterator

from gazeboard.access.screen import Screen
from gazeboard.capture.frame import Frame
from gazeboard.engine.core import Engine
from gazeboard.engine.events import CalibrationEnded, Event, Selected, Spoken, StateChanged
from gazeboard.profiles.person import Person
from gazeboard.tracking.gaze.network import GazeNetwork
from gazeboard.tracking.tracker import Tracker

_PRINTED: dict[type, tuple[str, ...]] = {
    StateChanged: ("state", "state"),
    Selected: ("selected", "zone", "label"),
    Spoken: ("spoken", "text"),
    CalibrationEnded: ("calibration", "summary"),
}


def replay(frames: Iterable[Frame], network: GazeNetwork) -> Iterator[Event]:
    engine = Engine(Person(), Screen())
    with Tracker(network) as tracker:
        for frame in frames:
            engine.see(tracker.track(frame))
            yield from engine.take_events()


def json_lines(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if type(event) in _PRINTED:
            name, *fields = _PRINTED[type(event)]
            yield json.dumps({"t": round(event.t, 3), "event": name, **{each: getattr(event, each) for each in fields}})
