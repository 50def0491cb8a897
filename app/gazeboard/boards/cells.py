"""What a person can select: a cell that speaks, does something, opens a page, or holds a group of other cells."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto


class Action(Enum):
    SAY = auto()
    SAY_URGENTLY = auto()
    RETRACT = auto()
    """Says its text, and takes back the message before."""
    SAY_AND_ADD = auto()
    """A word of a board that builds sentences."""
    CALL = auto()
    CANCEL_CALL = auto()
    REPEAT = auto()

    TYPE = auto()
    SUFFIX = auto()
    WORD = auto()
    PHRASE = auto()
    DELETE_LETTER = auto()
    DELETE_WORD = auto()
    DELETE_ENTRY = auto()
    """What the last selection added to the draft: a letter, a word or a phrase."""
    CLEAR = auto()
    SPEAK_DRAFT = auto()
    UNDO = auto()
    SAVE_PHRASE = auto()
    FORGET = auto()

    MENU = auto()
    BACK = auto()
    RESUME = auto()
    HOME = auto()
    SPELL = auto()

    REST = auto()
    FASTER = auto()
    SLOWER = auto()
    LOUDER = auto()
    QUIETER = auto()
    CALIBRATE = auto()
    RECENTRE = auto()


SPEAKING = {Action.SAY, Action.SAY_URGENTLY, Action.RETRACT, Action.SAY_AND_ADD, Action.REPEAT, Action.SPEAK_DRAFT}
NAVIGATING = {Action.MENU, Action.BACK, Action.RESUME, Action.HOME, Action.SPELL}


class Role(Enum):
    """What kind of choice a cell is, which decides its colour and shape."""

    WORD = auto()
    YES = auto()
    NO = auto()
    URGENT = auto()
    NAVIGATION = auto()


@dataclass(frozen=True)
class Command:
    action: Action
    text: str = ""


@dataclass(frozen=True)
class Media:
    """A picture or a sound, read only when it is needed."""

    key: str
    read: Callable[[], bytes] = field(compare=False)


@dataclass(frozen=True)
class Cell:
    label: str
    icon: str = ""
    """A name from qtawesome's mdi6 set."""
    commands: tuple[Command, ...] = ()
    opens: str | None = None
    group: tuple["Cell | None", ...] = ()
    """None is an empty place, which keeps its neighbours where they are."""
    detail: str = ""
    stays: bool = False
    """Whether its page stays open afterwards."""
    picture: Media | None = None
    sound: Media | None = None
    colour: str = ""
    language: str = ""
    key: str = ""
    """Names its button, in a board."""
    role: Role = Role.WORD

    def does(self, *actions: Action) -> bool:
        return any(command.action in actions for command in self.commands)

    @property
    def letters(self) -> list[str]:
        """Of a group whose label lists single characters. Any other cell has none."""
        parts = self.label.split(" ")
        return parts if self.group and set(map(len, parts)) == {1} else []

    @property
    def says(self) -> str:
        return " ".join(command.text for command in self.commands if command.action in SPEAKING)


Cells = Sequence[Cell | None]


def doing(action: Action, label: str, icon: str = "", text: str = "", *, stays: bool = False) -> Cell:
    return Cell(label, icon and f"mdi6.{icon}", (Command(action, text),), stays=stays)


def leaves(cells: Cells) -> Iterator[Cell]:
    for cell in filter(None, cells):
        yield from leaves(cell.group) if cell.group else (cell,)
