"""Everything that the window shows at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gazeboard.access.advice import Advice
from gazeboard.access.method import AccessMethod
from gazeboard.access.thresholds import Thresholds
from gazeboard.boards.cells import Cell
from gazeboard.engine.events import State
from gazeboard.engine.inputs import DemoStarted
from gazeboard.gaze import Angles
from gazeboard.zones import ScreenPoint, Zone


@dataclass(frozen=True)
class CallSign:
    """The call for help, at the edge of a screen that is given to a dot."""

    zone: Zone
    cell: Cell
    progress: float


@dataclass(frozen=True)
class View:
    method: AccessMethod = AccessMethod()
    cells: Mapping[Zone, Cell] = field(default_factory=dict)
    previews: Mapping[Zone, Mapping[Zone, Cell]] = field(default_factory=dict)
    """For each cell that leads on, the next page's cells in the zones where they will appear."""
    state: State = State.READY
    pointed: Zone | None = None
    progress: float = 0.0
    """Of the dwell on `pointed`, from 0 to 1."""
    offset_deg: Angles | None = field(default=None, compare=False)
    """From the centre, for the carer's plot. The board does not draw it, so it makes no view differ."""
    thresholds: Thresholds = field(default=Thresholds(), compare=False)
    """Those in force, for the same plot."""
    advice: Advice | None = field(default=None, compare=False)
    """For the carer: what use has shown about the access method."""

    message: str = ""
    translation: str = ""
    """The message in the staff's language, where that differs."""
    is_taken_back: bool = False
    draft: str = ""
    cursor: int = 0
    """Where in the draft the next letter will go."""
    pending: tuple[int, int] = (0, 0)
    """The start and end in the draft of a word that is not settled yet."""
    is_spelling: bool = False
    note: str = ""
    """A passing line from the board itself. Unlike a hint, it leaves the map in sight."""
    heard: str = ""
    """The partner's last line."""
    prompt: str = ""
    hint: str = ""
    """Why nothing is happening."""
    signal_label: str = ""
    calls: tuple[str, ...] = ()
    dot: ScreenPoint | None = None
    call_sign: CallSign | None = None

    is_quiet: bool = False
    """Resting, and not on the way to waking."""
    is_dimmed: bool = False
    fill_light: float = 0.0
    turns: int = 0
    can_be_stopped: bool = False
    """A question or a check has the screen."""
    demo: DemoStarted | None = None
    is_listening: bool = False
    is_recording: bool = False
    """A trace is being written."""
