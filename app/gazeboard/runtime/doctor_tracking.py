"""The doctor's checks of the tracker and the camera. They watch through the same parts as the board does."""

import time
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gazeboard.capture.cameras import Camera, list_cameras
from gazeboard.capture.frame import Frame
from gazeboard.capture.permission import wait_for_answer
from gazeboard.capture.picture_size import SLOW_FPS, TRIAL_S
from gazeboard.capture.source import FIRST_PICTURE_S, Source
from gazeboard.errors import UserError
from gazeboard.profiles.profile import Profile
from gazeboard.tracking.advice import advise
from gazeboard.tracking.live import LiveTracker, TrackedFrame, TrackerSettings
from gazeboard.tracking.loading import load_tracker

Finding = tuple[bool, str]
"""Whether it is fine, and what to say."""

_JUDGED_FRAMES = 30
_STEADY_S = TRIAL_S + 1.5  # by then a camera that is slow, or shows nobody, has given way to another
_PERMISSION_PATIENCE_S = 120.0
_PATIENCE_S = 2 * FIRST_PICTURE_S + _STEADY_S  # for each camera, which is tried at two sizes
_SETTLED_PROBLEM_S = 3.0  # several tries


def check_tracker(profile: Profile) -> Iterator[Finding]:
    tracker, warning = load_tracker(profile.model_path)
    with tracker:
        provider = tracker.network.provider
    if warning:
        yield False, warning
    if "failed" in provider:
        yield False, f"It runs on the {provider}. Update the NVIDIA driver, or use the CPU build."
    else:
        yield True, f"It runs on the {provider}."


def check_camera(profile: Profile, number: int | None, video: Path | None) -> Iterator[Finding]:
    if video:
        from gazeboard.capture.recordings import in_real_time
        from gazeboard.capture.recordings import video as read_video

        frames = read_video(video)
        watch = _Watch(Source(lambda: in_real_time(frames), reopens=False), camera_count=1)
    else:
        wait_for_answer(_PERMISSION_PATIENCE_S)
        watch = _Watch(Camera(profile.camera, number).source(), len(list_cameras()))
    results = watch.run(
        TrackerSettings(
            profile.model_path, profile.eyes, quarter_turns=profile.camera_turns, mirrors=profile.camera_mirrors
        )
    )
    last = results[-1]
    if profile.camera and not video and number is None and last.camera != profile.camera:
        yield False, f"This profile's camera, “{profile.camera}”, is not plugged in. Another is in use."
    height_px, width_px = last.picture.shape[:2]
    rate = f"{last.camera or 'The video'} gives {width_px}×{height_px} at {watch.fps:.0f} frames a second."
    if watch.fps < SLOW_FPS:
        yield False, f"{rate} That is slow, and more light usually mends it."
    else:
        yield True, rate
    advice = Counter(text for result in results for text in advise(result))
    lasting = [text for text, times in advice.items() if times > len(results) / 2]
    yield from ((False, text) for text in lasting)
    if not lasting:
        spacing_px = max((result.face_box.spacing_px for result in results if result.face_box), default=0)
        yield True, f"The light is good, and the face is large enough, with the eyes {spacing_px:.0f} px apart."


class _Watch:
    """Tracks a source until it has settled on one camera and one size."""

    def __init__(self, source: Source, camera_count: int) -> None:
        self._source, self._camera_count = source, max(camera_count, 1)
        self._times_s: list[float] = []
        """Of the frames since the source was last opened."""

    @property
    def fps(self) -> float:
        recent_s = self._times_s[-_JUDGED_FRAMES:]
        return (len(recent_s) - 1) / (recent_s[-1] - recent_s[0]) if len(recent_s) > 1 else 0.0

    def run(self, settings: TrackerSettings) -> list[TrackedFrame]:
        """The last results. There is at least one."""
        results: deque[TrackedFrame] = deque(maxlen=_JUDGED_FRAMES)
        live = LiveTracker(replace(self._source, open=self._timed_frames), settings, lambda: None)
        try:
            started_s = fine_at_s = loaded_s = time.monotonic()
            while time.monotonic() - started_s < _PATIENCE_S * self._camera_count:
                result = live.results.take(timeout_s=1.0)
                if result:
                    if not results:
                        loaded_s = result.gaze.time_s
                    results.append(result)
                    if result.gaze.time_s - max(self._times_s[0], loaded_s) > _STEADY_S:
                        break
                elif (live.has_ended and results) or (live.load_problem and not live.provider):
                    break
                if not live.camera_problem or live.has_ended:
                    fine_at_s = time.monotonic()
                elif time.monotonic() - fine_at_s > _SETTLED_PROBLEM_S * self._camera_count:
                    break
            if live.camera_problem and self._source.reopens:
                raise UserError(f"{live.camera_problem} Plug in a webcam, and close other programs that use it.")
            if not results:
                raise UserError("It cannot be checked until eye tracking works.")
            return list(results)
        finally:
            live.close()

    def _timed_frames(self) -> Iterator[Frame]:
        for number, frame in enumerate(self._source.open()):
            if number == 0:
                self._times_s = [frame.time_s]
            else:
                self._times_s.append(frame.time_s)
            yield frame
