"""`gazeboard replay`: the board's engine on a recording or a trace, with no window or sound."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from gazeboard.access.screen import Screen
from gazeboard.engine.core import Engine
from gazeboard.engine.events import CalibrationEnded, Event, Selected, Spoken, StateChanged
from gazeboard.engine.suggesting import answers
from gazeboard.profiles.person import Person
from gazeboard.profiles.store import read_person
from gazeboard.runtime.traces import read_trace

_PRINTED: dict[type, tuple[str, ...]] = {
    StateChanged: ("state", "state"),
    Selected: ("selected", "zone", "label"),
    Spoken: ("spoken", "text"),
    CalibrationEnded: ("calibration", "summary"),
}


def replay_trace(path: Path) -> Iterator[Event]:
    person, screen, inputs = read_trace(path)
    engine = Engine(person, screen)
    for told in inputs:
        yield from engine.handle(told)


def replay_video(video: Path, profile_file: Path | None, model: Path | None) -> Iterator[Event]:
    """The profile's camera settings are left aside, since they describe its camera and not this recording."""
    from gazeboard.capture import recordings  # these take a second to import, and a trace needs none of them
    from gazeboard.tracking.gaze.network import open_for_tracking

    person, lost = read_person(profile_file) if profile_file else (Person(), [])
    if lost:
        print(f"gazeboard: {profile_file} is damaged, so defaults stand in for: {', '.join(lost)}.", file=sys.stderr)
    if model:
        person.profile = person.profile.but(model=model.resolve())
    frames, network = recordings.video(video), open_for_tracking(model or person.profile.model_path)
    from gazeboard.tracking.tracker import Tracker

    engine = Engine(person, Screen())
    with Tracker(network) as tracker:
        tracker.eyes = person.profile.eyes
        for frame in frames:
            events = engine.handle(tracker.track(frame))
            yield from events
            for answer in answers(events):
                yield from engine.handle(answer)


def json_lines(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if type(event) in _PRINTED:
            name, *fields = _PRINTED[type(event)]
            yield json.dumps({"t": round(event.t, 3), "event": name, **{each: getattr(event, each) for each in fields}})
