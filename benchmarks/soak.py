"""Looks for leaks: hours of simulated use through the engine, and minutes of video through the real window."""

import random
from collections import Counter
from itertools import cycle
from typing import Annotated

import typer

import bench
from gazeboard.access.screen import Screen
from gazeboard.capture.source import Source
from gazeboard.engine.core import Engine
from gazeboard.engine.events import Selected
from gazeboard.gaze import GazeSample, Validity
from gazeboard.profiles.person import Person
from gazeboard.zones import CENTRE, DIRECTIONS, ZONE_POINTS

_FPS = 30
_WARM_UP_SHARE = 0.1


def engine_soak(hours: float) -> None:
    engine, rng, frame, selections, before_mb = Engine(Person(), Screen()), random.Random(0), 0, 0, 0.0
    while frame < hours * 3600 * _FPS:
        zone, validity = (
            rng.choice(list(engine.view.cells) or DIRECTIONS),
            rng.choices(list(Validity), (200, 1, 1, 8, 1, 1))[0],
        )
        for point, seconds in ((CENTRE, rng.uniform(0.5, 4)), (ZONE_POINTS[zone], rng.uniform(0.5, 2.5))):
            yaw_deg, pitch_deg = Screen().angles_deg(point).tolist()
            for frame in range(frame + 1, frame + 1 + round(seconds * _FPS)):  # noqa: B020
                events = engine.handle(
                    GazeSample(
                        frame / _FPS, validity, yaw_deg + rng.gauss(0, 0.5), pitch_deg + rng.gauss(0, 0.5), lid_gap_mm=9
                    )
                )
                selections += sum(isinstance(event, Selected) for event in events)
        if not before_mb and frame > _WARM_UP_SHARE * hours * 3600 * _FPS:
            before_mb = bench.status("VmRSS")
    print(f"engine, {hours:g} simulated hours, {selections} selections: {bench.status('VmRSS') - before_mb:+.1f} MB")


def window_soak(minutes: float) -> None:
    from gazeboard.capture.recordings import in_real_time
    from gazeboard.capture.virtual_patient import asking_for, perform

    script = asking_for(random.Random(0).choices(DIRECTIONS, k=2000), 1.2)
    with bench.board() as window:
        counts = Counter[type]()
        window.session.reported.connect(lambda event: counts.update([type(event)]))
        window.session.watch(Source(lambda: in_real_time(perform(cycle(script))), reopens=False))
        for tenth in range(1, 11):
            bench.pause(minutes * 6)
            window.bar.answer.click()
            window.canvas.pressed.emit(None)
            figures = (
                f"{bench.status('VmRSS'):.1f} MB, {bench.status('Threads'):.0f} threads, {counts[Selected]} selections"
            )
            print(f"window, {minutes * tenth / 10:g} minutes: {figures}", flush=True)


def main(hours: Annotated[float, typer.Option(min=0)] = 8, minutes: Annotated[float, typer.Option(min=0)] = 30) -> None:
    if hours:
        engine_soak(hours)
    if minutes:
        window_soak(minutes)


if __name__ == "__main__":
    typer.run(main)
