"""Whether the person is using the board at all. Eyes that roam, read a page or follow a conversation are not.

It keeps one count, of movements that selected nothing. The count fades with time, and a selection puts it in credit.
"""

import math

from gazeboard.access.explanations import Elsewhere, GazeRegion
from gazeboard.access.reading import Stay, towards
from gazeboard.gaze import Angles, Head
from gazeboard.zones import Zone

# These values were chosen on the recordings of people who are not using a board.
_SHORTEST_STOP_S = 0.15
# A stop off the tiles counts 1. People who are using the board glance at tiles too, to read them.
_GLANCE_AT_A_TILE = 0.5
# A head keeps moving in talk. It counts while it is this far from where it has been for the last half second.
_HEAD_MOVING_DEG = 1.2
_HEAD_MEMORY_S = 0.5
_HEAD_COUNT_PER_S = 1.0
_MEMORY_S = 60.0
# A look takes an extra dwell for each time that the count holds this.
_ROAMING_COUNT = 2.0
# From this count, a stop outside the centre pauses the board. The head alone never does, as it may have a tremor.
_PAUSING_COUNT = 4.0
_HIGHEST_COUNT = 6.0
# Enough to read every tile once before the next selection.
_CREDIT = 2.0
# A steady look at the centre for this long ends a pause, and leaves room for a glance or two.
_SETTLING_S = 2.0


class Attention:
    def __init__(self) -> None:
        self.is_paused = False
        self._count = 0.0
        self._stay: Stay | None = None
        self._stopped_at: GazeRegion = Elsewhere.CENTRE
        """Where the eyes last stopped. It is counted when they leave, unless it has selected."""
        self._has_selected = False
        self._settled_s = 0.0
        self._head_deg: Angles | None = None

    @property
    def roaming(self) -> float:
        """From 0, for someone who is plainly using the board, to 2, for someone who plainly was not."""
        return min(max(self._count, 0.0), _PAUSING_COUNT) / _ROAMING_COUNT

    def observe(self, region: GazeRegion, stay: Stay, head: Head, step_s: float) -> None:
        self._count *= math.exp(-step_s / _MEMORY_S)
        self._follow_head(head, step_s)
        is_centred = region is Elsewhere.CENTRE
        self._settled_s = self._settled_s + step_s if is_centred and stay is self._stay else 0.0
        if stay is not self._stay or is_centred:
            self._count_stop()
            self._stay, self._stopped_at, self._has_selected = stay, Elsewhere.CENTRE, False
        if stay.seconds >= _SHORTEST_STOP_S:
            self._stopped_at = region
        if self._settled_s >= _SETTLING_S:
            self.is_paused = False
            self._count = min(self._count, _ROAMING_COUNT)

    def note_selection(self) -> None:
        self._count = -_CREDIT
        self.is_paused, self._has_selected = False, True

    def note_new_centre(self) -> None:
        """What seemed to be roaming may have been looks that were judged from the wrong place."""
        self._count, self._stopped_at = min(self._count, 0.0), Elsewhere.CENTRE

    def _follow_head(self, head: Head, step_s: float) -> None:
        head_deg = head.angles_deg[:2]
        self._head_deg = towards(self._head_deg or head_deg, head_deg, step_s / _HEAD_MEMORY_S)
        if math.dist(head_deg, self._head_deg) > _HEAD_MOVING_DEG:
            self._add(_HEAD_COUNT_PER_S * step_s)

    def _count_stop(self) -> None:
        if not self._has_selected and self._stopped_at is not Elsewhere.CENTRE:
            self._add(_GLANCE_AT_A_TILE if isinstance(self._stopped_at, Zone) else 1.0)
            self.is_paused = self.is_paused or self._count >= _PAUSING_COUNT

    def _add(self, count: float) -> None:
        self._count = min(self._count + count, _HIGHEST_COUNT)
