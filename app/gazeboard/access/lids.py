"""What the lids are doing, measured against how open this person's usually are, so that a droop is not a blink."""

from collections import deque
from enum import Enum, auto

from gazeboard.gaze import GazeSample, Validity

# A deliberate blink is longer than any natural one, and shorter than resting the eyes.
BLINK_WINDOW_S = (0.7, 2.0)
# Shares of the usual gap. Behind spectacles a shut eye reads as up to half open, and flickers above that.
_SHUT = 0.48
_STILL_SHUT = 0.6
_OPEN = 0.75
# A deliberate blink closes in less time than this.
_QUICK_S = 0.45
# It goes from still shut to open in less than this, or in one frame. Someone who is waking takes longer.
_QUICK_OPENING_S = 0.25
# The usual gap rises quickly and falls slowly, so that drowsy lids do not become the usual ones.
_USUAL_RISE_S = 5.0
_USUAL_FALL_S = 60.0
_MEETING_S = 1.5
# This many slow closures, this close together, are someone falling asleep.
_NODS = 3
_NODS_WITHIN_S = 45.0


class Blink(Enum):
    WINDOW_OPENED = auto()
    """Opening the eyes now selects."""
    WINDOW_CLOSED = auto()
    FIRED = auto()


class Lids:
    def __init__(self) -> None:
        self._usual_mm: float | None = None
        self._openness = 1.0
        self._since_open_s = 0.0
        self._since_shut_s = 0.0
        self._known_s = 0.0
        self._shut_s: float | None = None
        self._was_quick = False
        self._nods_s: deque[float] = deque(maxlen=_NODS)

    @property
    def are_lowered(self) -> bool:
        return self._openness < _OPEN

    @property
    def are_closing(self) -> bool:
        """From the first drop of a blink until it is over, or has lasted too long to be one."""
        return self.are_lowered and self._since_open_s < BLINK_WINDOW_S[1] + 2 * _QUICK_S

    @property
    def are_nodding_off(self) -> bool:
        """They keep closing slowly."""
        return len(self._nods_s) == _NODS

    def forget_nods(self) -> None:
        self._nods_s.clear()

    def update(self, gaze: GazeSample, step_s: float) -> Blink | None:
        while self._nods_s and not 0 <= gaze.time_s - self._nods_s[0] <= _NODS_WITHIN_S:
            self._nods_s.popleft()
        if gaze.lid_gap_mm is None or not 0 <= step_s <= _QUICK_S:  # nobody saw what the lids did
            self._shut_s, self._since_open_s = None, _QUICK_S * 2
            return None
        if gaze.validity is Validity.TRACKED:
            self._usual_mm = self._usual_mm or gaze.lid_gap_mm
            self._known_s += step_s
            memory_s = _USUAL_RISE_S if gaze.lid_gap_mm > self._usual_mm else _USUAL_FALL_S
            # A wide-eyed first moment must not make the person's ordinary lids count as lowered.
            memory_s = memory_s if self._known_s > _MEETING_S else _MEETING_S / 3
            self._usual_mm += (gaze.lid_gap_mm - self._usual_mm) * step_s / memory_s
        if not self._usual_mm:
            return None
        self._openness = gaze.lid_gap_mm / self._usual_mm
        return self._time_closure(gaze.time_s, step_s)

    def _time_closure(self, time_s: float, step_s: float) -> Blink | None:
        self._since_open_s += step_s
        self._since_shut_s += step_s
        if self._openness <= (_SHUT if self._shut_s is None else _STILL_SHUT):
            before_s, self._since_shut_s = self._shut_s, 0.0
            if before_s is None:
                self._shut_s, self._was_quick = 0.0, self._since_open_s <= _QUICK_S
                return None
            self._shut_s = before_s + step_s
            for edge_s, blink in zip(BLINK_WINDOW_S, (Blink.WINDOW_OPENED, Blink.WINDOW_CLOSED), strict=True):
                if self._was_quick and before_s < edge_s <= self._shut_s:
                    return blink
        elif self._openness >= _OPEN:
            shut_s, self._shut_s, self._since_open_s = self._shut_s, None, 0.0
            if shut_s is None:
                return None
            is_brisk = self._was_quick and self._since_shut_s <= max(_QUICK_OPENING_S, step_s)
            if is_brisk and BLINK_WINDOW_S[0] <= shut_s < BLINK_WINDOW_S[1]:
                return Blink.FIRED
            if not is_brisk or shut_s >= BLINK_WINDOW_S[1]:
                self._nods_s.append(time_s)
        return None
