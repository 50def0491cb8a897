"""What ordinary use shows about whether the access method suits the person. It only advises the carer."""

import math
from collections import Counter, deque
from collections.abc import Sequence
from enum import StrEnum

from gazeboard.access.calibration import Pair
from gazeboard.access.method import AccessMethod, Layout
from gazeboard.access.pointer import Pointing
from gazeboard.access.traits import Look
from gazeboard.gaze import Eyes
from gazeboard.zones import DIRECTIONS

# Selections are judged this many at a time, which is a few sentences' worth.
_JUDGED = 20
_FEWEST_LOOKS_PER_AXIS = 4
_FEW_TAKEN_BACK = 1
_MANY_TAKEN_BACK = 5
# On eight zones, the border with the next tile is half the reach away. Looks that scatter by a fifth of the reach cross
# it about once in a hundred.
_EIGHT_ZONES_SCATTER = 0.2
# One eye has to move alone for this long, this often, before the other is suggested.
_WANDERING_S = 0.5
_WANDERINGS = 3
_WANDERINGS_WITHIN_S = 600.0


class Advice(StrEnum):
    MORE_ZONES = "more-zones"
    FEWER_ZONES = "fewer-zones"
    USE_LEFT_EYE = "use-left-eye"
    USE_RIGHT_EYE = "use-right-eye"


def suits_eight_zones(looks: Sequence[Look], gain: Pair) -> bool:
    """Whether looks at the four sides land closely enough to tell the corners from them."""
    for axis in (0, 1):
        reaches_deg = [abs(look.true_deg[axis]) * gain[axis] for look in looks if axis in look.axes]
        if len(reaches_deg) < _FEWEST_LOOKS_PER_AXIS:
            return False
        misses_deg = [look.read_deg[axis] - look.true_deg[axis] * gain[axis] for look in looks]
        if math.hypot(*misses_deg) / math.sqrt(len(looks)) > _EIGHT_ZONES_SCATTER * min(reaches_deg):
            return False
    return True


class Adviser:
    def __init__(self) -> None:
        self._were_taken_back: deque[bool] = deque(maxlen=_JUDGED)
        self._wanderings: deque[tuple[float, Eyes]] = deque(maxlen=2 * _WANDERINGS)
        self._alone_s = 0.0
        self._about_zones: Advice | None = None

    @property
    def advice(self) -> Advice | None:
        for eye, count in Counter(eye for _, eye in self._wanderings).most_common(1):
            if count >= _WANDERINGS:
                return Advice.USE_RIGHT_EYE if eye is Eyes.LEFT else Advice.USE_LEFT_EYE
        return self._about_zones

    def observe(self, pointing: Pointing, time_s: float, step_s: float) -> None:
        before_s, self._alone_s = self._alone_s, self._alone_s + step_s if pointing.lone_eye else 0.0
        if pointing.lone_eye and before_s < _WANDERING_S <= self._alone_s:
            self._wanderings.append((time_s, pointing.lone_eye))
        while self._wanderings and not 0 <= time_s - self._wanderings[0][0] <= _WANDERINGS_WITHIN_S:
            self._wanderings.popleft()

    def note_selection(self, method: AccessMethod, looks: Sequence[Look], gain: Pair) -> None:
        self._were_taken_back.append(False)
        taken_back, self._about_zones = sum(self._were_taken_back), None
        if taken_back >= _MANY_TAKEN_BACK and len(method.looks) > 2:
            self._about_zones = Advice.FEWER_ZONES
        elif len(self._were_taken_back) == _JUDGED and taken_back <= _FEW_TAKEN_BACK:
            has_four = method.layout is Layout.FOUR and method.looks == DIRECTIONS
            self._about_zones = Advice.MORE_ZONES if has_four and suits_eight_zones(looks, gain) else None

    def note_taken_back(self) -> None:
        if self._were_taken_back:
            self._were_taken_back[-1] = True
