"""Which way up the board is drawn, for someone lying on their side."""

from gazeboard.gaze import GazeSample, Validity
from gazeboard.profiles.profile import BoardTurn

_FIXED = {BoardTurn.UPRIGHT: 0, BoardTurn.CLOCKWISE: 1, BoardTurn.ANTICLOCKWISE: -1}
_TURN_DEG = 55.0  # ten degrees past halfway, so that a head at 45° does not flip the board to and fro
_SETTLE_S = 2.0  # longer than being moved on the pillow takes


class Turning:
    def __init__(self) -> None:
        self.turns, self._askew_s = 0, 0.0

    def update(self, setting: BoardTurn, gaze: GazeSample, step_s: float) -> bool:
        """True when it changes."""
        before = self.turns
        if setting in _FIXED:
            self.turns = _FIXED[setting]
        elif gaze.validity is Validity.TRACKED:
            lean_deg = -gaze.head.angles_deg[2]  # the camera faces the other way from the screen's viewer
            self._askew_s = self._askew_s + step_s if abs(lean_deg - 90 * self.turns) > _TURN_DEG else 0.0
            if self._askew_s > _SETTLE_S:
                self.turns = max(-1, min(round(lean_deg / 90), 1))
        return self.turns != before
