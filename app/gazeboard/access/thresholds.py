"""How far from the centre a look must go in each direction."""

from dataclasses import dataclass

from gazeboard.zones import Zone


@dataclass(frozen=True)
class Thresholds:
    """In degrees, as on a laptop's screen. The defaults stand in for a direction that is not in use."""

    left_deg: float = 7.5
    right_deg: float = 7.5
    up_deg: float = 4.0
    down_deg: float = 4.0

    def of(self, direction: Zone) -> float:
        return float(getattr(self, f"{direction}_deg"))
