"""Whether the person is using the board at all. Eyes that roam, read a page or follow a conversation are not."""

import math

from gazeboard.access.pointer import Elsewhere, GazeRegion
from gazeboard.access.reading import Stay
from gazeboard.zones import Zone

# These values were chosen on the recordings of people who are not using a board.
# Roaming is a count of the places, outside the centre, where the eyes have stopped without selecting.
_SHORTEST_STOP_S = 0.15
# People who are using the board glance at tiles too, to read them.
_GLANCE_AT_A_TILE = 0.4
_MEMORY_S = 60.0
# Stops off the tiles pause the board at the first count, and glances at tiles only at the second.
_PAUSING_COUNT = 4.0
_HIGHEST_COUNT = 6.0
# A steady look at the centre for this long ends a pause.
_SETTLING_S = 2.0
_SHARE_AFTER_A_SELECTION = 0.3
# A stop or two elsewhere is nothing unusual.
_FREE_COUNT = 1.5


class Attention:
    def __init__(self) -> None:
        self.is_paused = False
        self._count = 0.0
        self._stay: Stay | None = None
        self._stopped_at: GazeRegion = Elsewhere.CENTRE
        """Where the present stay is. It is counted when it ends, unless it has selected."""
        self._has_selected = False

    @property
    def roaming(self) -> float:
        """From 0, for someone who is plainly using the board, to 1, for someone who lately was not."""
        return min(max((self._count - _FREE_COUNT) / (_PAUSING_COUNT - _FREE_COUNT), 0.0), 1.0)

    def observe(self, region: GazeRegion, stay: Stay, step_s: float) -> None:
        self._count *= math.exp(-step_s / _MEMORY_S)
        if stay is not self._stay:
            self._count_stop()
            self._stay, self._stopped_at, self._has_selected = stay, Elsewhere.CENTRE, False
        if stay.seconds >= _SHORTEST_STOP_S:
            self._stopped_at = region
        if region is Elsewhere.CENTRE and stay.seconds >= _SETTLING_S:
            self.is_paused = False

    def note_selection(self) -> None:
        self._count *= _SHARE_AFTER_A_SELECTION
        self.is_paused, self._has_selected = False, True

    def _count_stop(self) -> None:
        if self._has_selected or self._stopped_at is Elsewhere.CENTRE:
            return
        is_on_a_tile = isinstance(self._stopped_at, Zone)
        self._count = min(self._count + (_GLANCE_AT_A_TILE if is_on_a_tile else 1), _HIGHEST_COUNT)
        if self._count >= (_HIGHEST_COUNT if is_on_a_tile else _PAUSING_COUNT):
            self.is_paused = True
