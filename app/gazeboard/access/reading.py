"""Turns frames into readings: a short average that removes jitter, the edges of blinks and the swing of nystagmus."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from gazeboard.access.calibration import Calibration
from gazeboard.access.screen import Screen
from gazeboard.gaze import Angles, GazeSample, Head

# One whole beat of a typical nystagmus, which swings about three times a second.
_WINDOW_S = 0.4
LAG_S = _WINDOW_S / 2
"""How long after the eyes jump the average follows them."""
# The longest natural blink. What was seen before a longer gap says nothing about now.
_LONGEST_GAP_S = 0.75
# More than the tracker's jitter from frame to frame, and less than any look.
_SAME_PLACE_DEG = 2.0
# A swing shows in every window, but a jump or a blink in fewer than half of those of the last few seconds.
_SWING_FRAMES = 90
_SWING_MARGIN = 1.5
# Bounds the window when a recording's clock stands still.
_MOST_FRAMES = 120


@dataclass(frozen=True)
class Reading:
    """Where the eyes point, and what is needed to judge how far to believe it."""

    time_s: float
    angles_deg: Angles
    error_deg: Angles
    """The tracker's own estimate."""
    between_eyes_deg: Angles | None
    """The left eye's reading less the right's. None unless both are read."""
    lid_gap_mm: float | None
    head: Head
    is_current: bool = True
    """False in the moment between a jump of the eyes and the average following it."""

    @classmethod
    def of(cls, gaze: GazeSample, screen: Screen, calibration: Calibration) -> "Reading":
        """One frame, calibrated, and scaled to how a laptop's screen would look."""
        across, up = screen.apparent_size(gaze.head.distance_mm).tolist()

        def scaled(angles_deg: Sequence[float]) -> Angles:
            return angles_deg[0] / across, angles_deg[1] / up

        right_deg, left_deg = gaze.each_eye_deg
        between_deg = scaled(difference(left_deg, right_deg)) if right_deg and left_deg else None
        angles_deg = scaled(calibration.correct(gaze).tolist())
        return cls(gaze.time_s, angles_deg, scaled(gaze.error_deg), between_deg, gaze.lid_gap_mm, gaze.head)


class ReadingSmoother:
    def __init__(self) -> None:
        self._frames: deque[tuple[float, Reading]] = deque()
        self._swings_deg: deque[float] = deque(maxlen=_SWING_FRAMES)
        """How far the furthest frame of each window lay from its median."""
        self._watched_s = 0.0
        """A clock that stops while the eyes cannot be read, so that frames from before a blink outvote its edges."""

    def smooth(self, frame: Reading, step_s: float) -> Reading:
        frames = self._frames
        if frames and not 0 <= frame.time_s - frames[-1][1].time_s <= _LONGEST_GAP_S:
            frames.clear()
        self._watched_s += step_s
        frames.append((self._watched_s, frame))
        while self._watched_s - frames[0][0] > _WINDOW_S + 1e-6 or len(frames) > _MOST_FRAMES:
            frames.popleft()
        recent = [each for _, each in frames]
        # The mean of the frames near the median evens out a swing, but keeps a jump sharp.
        middle_deg = _middle([each.angles_deg for each in recent])
        self._swings_deg.append(max(math.dist(each.angles_deg, middle_deg) for each in recent))
        reach_deg = max(_SWING_MARGIN * median(self._swings_deg), _SAME_PLACE_DEG)
        near_deg = [each.angles_deg for each in recent if math.dist(each.angles_deg, middle_deg) <= reach_deg]
        yaws_deg, pitches_deg = zip(*near_deg or [middle_deg], strict=True)
        angles_deg = fmean(yaws_deg), fmean(pitches_deg)
        between_deg = [each.between_eyes_deg for each in recent if each.between_eyes_deg]
        gaps_mm = [each.lid_gap_mm for each in recent if each.lid_gap_mm is not None]
        return Reading(
            frame.time_s,
            angles_deg,
            _middle([each.error_deg for each in recent]),
            _middle(between_deg) if between_deg else None,
            median(gaps_mm) if gaps_mm else None,
            frame.head,
            is_current=math.dist(frame.angles_deg, angles_deg) <= reach_deg,
        )


class Stay:
    """A spell for which the eyes have kept to one place."""

    def __init__(self, angles_deg: Angles) -> None:
        self.angles_deg = angles_deg
        """The mean so far."""
        self.seconds = 0.0

    def extended(self, angles_deg: Angles, step_s: float, radius_deg: float) -> "Stay":
        """This stay, made longer, or a new one if the eyes have left it."""
        if math.dist(angles_deg, self.angles_deg) > radius_deg:
            return Stay(angles_deg)
        self.seconds += step_s
        self.angles_deg = towards(self.angles_deg, angles_deg, step_s / self.seconds if self.seconds else 1)
        return self


def towards(start: Angles, end: Angles, share: float) -> Angles:
    share = min(share, 1.0)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def difference(first: Angles, second: Angles) -> Angles:
    return first[0] - second[0], first[1] - second[1]


def _middle(pairs: list[Angles]) -> Angles:
    yaws_deg, pitches_deg = zip(*pairs, strict=True)
    return median(yaws_deg), median(pitches_deg)
