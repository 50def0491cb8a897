"""Everything that the patient's screen shows at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gazeboard.access.method import AccessMethod
from gazeboard.boards.cells import Cell
from gazeboard.engine.events import State
from gazeboard.zones import ScreenPoint, Zone


@dataclass(frozen=True)
class View:
    method: AccessMethod = AccessMethod()
    cells: Mapping[Zone, Cell] = field(default_factory=dict)
    state: State = State.READY
    message: str = ""
    is_taken_back: bool = False
    draft: str = ""
    is_spelling: bool = False
    prompt: str = ""
    signal_label: str = ""
    calls: tuple[str, ...] = ()
    dot: ScreenPoint | None = None
    is_dimmed: bool = False
    lamp: float = 0.0
    turns: int = 0
    pointed: Zone | None = None
    progress: float = 0.0
